// Compares a tick of a world with 10 characters and 10 walls to one with 100 of each.
import { readFileSync } from 'node:fs';
import { SimulatedRun } from '../src/debugger/simulated-run.ts';
import { core } from '../src/dialects/core/dialect.ts';
import { readProjectJson } from '../src/model/json/read.ts';
import type { Project } from '../src/model/project.ts';
import type { Character, Wall } from '../src/model/world.ts';
import { cpuTime, median } from './meters.ts';
import { type Figure, formatNumber } from './report.ts';

const [SMALL, LARGE] = [10, 100];
const TICKS = 600;
const ROUNDS = { warmUp: 2, time: 7 } as const;
/** The side of the square that holds one character and one wall. */
const CELL = 150;

/** Two teams of the Guard example's guards, who seek, chase and hit each other. A larger world is as crowded as a smaller. */
function fight(count: number): Project {
  const name = 'public/examples/guard.tickwood.json';
  const project = readProjectJson({ name, text: readFileSync(name, 'utf8') }, [core]);
  const world = project.world!;
  const columns = Math.ceil(Math.sqrt(count));
  const corners = Array.from({ length: count }, (_, at) => ({
    x: (at % columns) * CELL,
    y: Math.floor(at / columns) * CELL,
  }));
  const characters = corners.map(({ x, y }, at): Character => ({
    ...world.characters[0]!,
    name: at === 0 ? 'Player' : `Guard${at}`,
    team: at % 2 === 0 ? 'red' : 'blue',
    at: { x: x + 30, y: y + 30 },
  }));
  const walls = corners.map(({ x, y }): Wall => ({ at: { x: x + 80, y: y + 80 }, width: 40, height: 20 }));
  return {
    ...project,
    world: { ...world, width: columns * CELL, height: columns * CELL, characters, walls },
  };
}

/** In milliseconds. A smaller world runs more often, so that each size does as much work. */
function tickTime(project: Project): number {
  const runs = Array.from(
    { length: LARGE / project.world!.characters.length },
    () => new SimulatedRun(project, core),
  );
  const total = cpuTime(() => {
    for (const run of runs) while (run.recording.lastTick < TICKS) run.extend(project);
  });
  return total / TICKS / runs.length;
}

export function measure(): Figure[] {
  const projects = [SMALL, LARGE].map(fight);
  const rounds = Array.from({ length: ROUNDS.warmUp + ROUNDS.time }, () => projects.map(tickTime)).slice(
    ROUNDS.warmUp,
  );
  const [small, large] = projects.map((_, size) => median(rounds.map((round) => round[size]!))) as [
    number,
    number,
  ];
  const what = `A recorded tick: ${formatNumber(small)} to ${formatNumber(large)} ms`;
  return [{ what, value: large / small, unit: '×', target: { atMost: 15 } }];
}
