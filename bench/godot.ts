// The Godot add-on against a hand-written tree of Nodes that makes the same calls.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Figure } from './report.ts';
import { WORKLOADS, foldShape } from './ticks/workloads.ts';

interface Race {
  readonly what: string;
  readonly root: object;
  readonly agents: number;
  readonly atMost: number;
}

/** The times are microseconds for one tick of all agents. */
interface Result {
  readonly addOn: number;
  readonly handWritten: number;
  readonly isEqual: boolean;
}

const LASTING = new Set(['Reload', 'Hide', 'Flee', 'Chase', 'Search', 'Walk', 'Rest']);

const statusOf = (test: string): string => `Tickwood.Status.SUCCEEDED if ${test} else Tickwood.Status.FAILED`;

/** A leaf's comment is the GDScript that the hand-written tree has in its place. */
function task(name: string, given = ''): object {
  const call = `actor.${name.replaceAll(/\B[A-Z]/g, '_$&').toLowerCase()}(${given})`;
  return { type: 'task', name, comment: LASTING.has(name) ? call : statusOf(call) };
}

function check(expression: string): object {
  const code = expression.replaceAll(/health|ammo|mood/g, 'blackboard["$&"]');
  return { type: 'check', args: [expression], comment: statusOf(code) };
}

function row(what: string, leaf: object, atMost: number): Race {
  const root = { type: 'sequence', children: Array.from({ length: 1000 }, () => leaf) };
  return { what: `A row of 1,000 ${what}`, root, agents: 1, atMost };
}

const RACES: readonly Race[] = [
  {
    what: '1,000 agents of 30 nodes',
    root: foldShape(WORKLOADS.crowd.tree, task, (type, children) => ({ type, children })),
    agents: 1000,
    atMost: 1.5,
  },
  row('tasks', task('IsAlive'), 1.5),
  row('tasks that take the TickwoodTask', task('IsAwake', 'null'), 1.5),
  ...['health > 30', "mood == 'calm'", 'health > 30 && ammo > 0', 'health - ammo > 30'].map((text) =>
    row(`Checks of ${text}`, check(text), 3),
  ),
];

const BLACKBOARD = Object.entries({ health: 100, ammo: 6, mood: 'calm' }).map(([key, value]) => ({
  key,
  value,
}));

export function measure(): Figure[] {
  const { GODOT_PATH } = process.env;
  if (!GODOT_PATH) {
    console.log('Skipped: set GODOT_PATH to Godot 4.\n');
    return [];
  }
  const folder = mkdtempSync(join(tmpdir(), 'tickwood-bench-'));
  const godot = (...args: string[]): string =>
    execFileSync(GODOT_PATH, ['--headless', '--path', folder, ...args], {
      encoding: 'utf8',
      timeout: 120_000,
    });
  try {
    cpSync('godot/addons', join(folder, 'addons'), { recursive: true });
    cpSync('bench/godot', folder, { recursive: true });
    writeFileSync(join(folder, 'project.godot'), 'config_version=5\n');
    godot('--import');
    return RACES.flatMap(({ what, root, agents, atMost }) => {
      const project = {
        format: 'tickwood',
        version: 1,
        trees: [{ name: 'Root', root }],
        blackboard: BLACKBOARD,
      };
      writeFileSync(join(folder, 'race.json'), JSON.stringify(project));
      const printed = godot('-s', 'res://race.gd', '--', 'res://race.json', String(agents));
      const { addOn, handWritten, isEqual } = JSON.parse(printed.trim().split('\n').at(-1)!) as Result;
      if (!isEqual) throw new Error(`${what}: the two trees did not make the same calls.`);
      return [
        { what: `${what}: a tick`, value: addOn / 1000, unit: ' ms' },
        {
          what: `${what}: against Nodes`,
          value: addOn / handWritten,
          unit: '×',
          target: { atMost },
        },
      ];
    });
  } finally {
    rmSync(folder, { recursive: true });
  }
}
