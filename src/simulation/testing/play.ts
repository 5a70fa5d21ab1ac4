import { readFileSync } from 'node:fs';
import { projectFromScript } from '../../dialects/core/testing/script.ts';
import { DIALECTS, dialectOf } from '../../dialects/testing/all.ts';
import { letterOfResult } from '../../engine/status.ts';
import { readProjectJson } from '../../model/json/read.ts';
import type { Json, Point, Project } from '../../model/project.ts';
import type { Character, World } from '../../model/world.ts';
import type { Change } from '../change.ts';
import { DEFAULT_SETTINGS, type RunSettings, Simulation } from '../simulation.ts';
import { nodeInSetup } from '../run-setup.ts';

export const EXAMPLES_FOLDER = new URL('../../../public/examples/', import.meta.url);

export function exampleText(id: string): string {
  return readFileSync(new URL(`${id}.tickwood.json`, EXAMPLES_FOLDER), 'utf8');
}

export function example(id: string): Project {
  return readProjectJson({ name: `${id}.tickwood.json`, text: exampleText(id) }, DIALECTS);
}

export function character(name: string, x: number, y: number, more: Partial<Character> = {}): Character {
  const looks = { shape: 'circle', colour: 'blue', radius: 10 } as const;
  return { name, at: { x, y }, ...looks, speed: 100, sight: 0, blackboard: [], ...more };
}

/** Hero, at (100, 100), runs the given lines in a world of 600 by 400 that also holds whatever is given. */
export function heroProject(
  body: string,
  world: Partial<World> = {},
  hero: Partial<Character> = {},
): Project {
  const characters = [character('Hero', 100, 100, { tree: 'Root', ...hero }), ...(world.characters ?? [])];
  return {
    ...projectFromScript(`tree("Root")\n\t${body.replaceAll('\n', '\n\t')}`),
    world: { width: 600, height: 400, waypoints: [], walls: [], ...world, characters },
  };
}

/** A simulation as a test plays it. */
export class Play {
  readonly simulation: Simulation;
  /** What nodes did, by id: `+id` started, `R id` gave that result, `!id` was halted. */
  readonly events: string[] = [];
  readonly faults: string[] = [];
  #root = '';
  #changes: Change[] = [];

  constructor(project: Project, settings: Partial<RunSettings> = {}) {
    const idOf = (node: number) => nodeInSetup(this.simulation.setup, node)!.instance.node.id;
    this.simulation = new Simulation(
      project,
      dialectOf(project),
      {
        enter: (node, starting) => starting && this.events.push(`+${idOf(node)}`),
        result: (node, status) => {
          this.events.push(`${letterOfResult(status)} ${idOf(node)}`);
          if (node === 0) this.#root = letterOfResult(status);
        },
        detail: (detail) => {
          if (detail.kind === 'halt') this.events.push(`!${idOf(detail.node)}`);
          if (detail.kind === 'log' && detail.level === 'fault') this.faults.push(detail.text);
        },
      },
      { ...DEFAULT_SETTINGS, ...settings },
    );
  }

  body(name: string) {
    return this.simulation.world!.bodies.find((body) => body.name === name)!;
  }

  /** From the first agent's blackboard. */
  read(key: string) {
    return this.simulation.blackboards()[0]!.get(key);
  }

  count(event: string): number {
    return this.events.filter((other) => other === event).length;
  }

  /** Changes take effect at the start of the next tick. */
  change(change: Change): this {
    this.#changes.push(change);
    return this;
  }

  write(key: string, value: Json): this {
    return this.change({ kind: 'write', agent: 0, key, value });
  }

  hold(...held: string[]): this {
    return this.change({ kind: 'controls', controls: { held } });
  }

  /** Takes one tick. */
  click({ x, y }: Point): void {
    this.change({ kind: 'controls', controls: { held: ['Mouse0'], pointer: { x, y } } }).ticks(1);
    this.hold();
  }

  /** Gives the first agent's results, as in `RRS`. */
  ticks(length: number): string {
    return Array.from({ length }, () => {
      this.simulation.tick(this.#changes.splice(0).map((change) => ({ after: 0, change })));
      return this.#root;
    }).join('');
  }

  /** Gives the number of ticks that it took. */
  until(holds: () => boolean, most = 3000): number {
    for (let ticks = 1; ticks <= most; ticks++) {
      this.ticks(1);
      if (holds()) return ticks;
    }
    throw new Error(`Not within ${most} ticks: ${holds.toString()}`);
  }

  /** Ticks until the event happens again. */
  untilEvent(event: string, most?: number): number {
    let from = this.events.length;
    return this.until(() => this.events.slice(from, (from = this.events.length)).includes(event), most);
  }
}
