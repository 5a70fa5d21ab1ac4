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

const CROWD = foldShape(WORKLOADS.crowd.tree, task, (type, children) => ({ type, children }));

const RACES: readonly Race[] = [
  {
    what: '1,000 agents of 30 nodes',
    root: CROWD,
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

/** Microseconds for one tick of 1,000 agents: linked with a setting, linked with none, and not linked. */
type LinkResult = readonly [set: number, idle: number, unlinked: number];

const stopAt = (place: object): object => ({
  stops: [{ id: 1, program: '1', names: [], skip: 0, condition: 'health < 0', ...place }],
});

const rule = (never: string, ...tests: unknown[]): object => ({
  rules: [{ id: 1, program: '1', any: true, never, tests }],
});

/** None is ever hit. In the tree, node 1 is the first task, and node 28 is Walk. */
const LINK_SETTINGS: readonly (readonly [string, object])[] = [
  ['a breakpoint on a branch that is seldom taken', stopAt({ node: 15, on: 'start' })],
  ['a breakpoint on the task that runs most', stopAt({ node: 28, on: 'tick' })],
  ['a breakpoint on the root', stopAt({ node: 0, on: 'tick' })],
  ['a breakpoint on a key', stopAt({ key: 'health' })],
  ['a rule over keys', rule('health < 0')],
  ['a rule over a running task', rule('walks && health < 0', ['walks', 'running', [28]])],
  ['a rule over a result', rule('walked && health < 0', ['walked', 'succeeded', [28]])],
  ['a rule over a key that is not set', rule('armour < 0')],
  [
    'a rule for the watched agent alone',
    { rules: [{ id: 1, program: '1', any: false, never: 'health < 0', tests: [] }] },
  ],
  ['the list of what they do', { survey: true }],
];

function linkFigures([nothing, ...results]: readonly LinkResult[]): Figure[] {
  return [
    {
      what: '1,000 linked agents, nothing set: against no link',
      value: nothing![0] / nothing![2],
      unit: '×',
    },
    ...results.flatMap(([set, idle, unlinked], at) => {
      const what = `1,000 linked agents, ${LINK_SETTINGS[at]![0]}`;
      return [
        { what: `${what}: against nothing set`, value: set / idle, unit: '×', target: { atMost: 2 } },
        { what: `${what}: against no link`, value: set / unlinked, unit: '×' },
      ];
    }),
  ];
}

const BEEHAVE_LEAVES = {
  'leaves that only tick': 'res://addons/beehave/nodes/leaves/action.gd',
  'leaves that start and end too': 'res://beehave_leaf.gd',
};

/** The editor asks what trees do four times a second, which at 60 ticks is once in this many. */
const TICKS_A_SURVEY = 15;

function beehaveFigures(leaves: string, printed: string): Figure[] {
  const { added, survey, spawn } = JSON.parse(printed.trim().split('\n').at(-1)!) as Record<
    'added' | 'survey' | 'spawn',
    number
  >;
  const what = `beehave's autoload, 12 unwatched nodes, ${leaves}`;
  return [
    {
      what: `${what}: added to a tick`,
      value: added + survey / TICKS_A_SURVEY,
      unit: ' µs',
      target: { atMost: 10 },
    },
    { what: `${what}: a spawn`, value: spawn / 1000, unit: ' ms' },
  ];
}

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
    cpSync('godot/test/beehave-game/addons', join(folder, 'addons'), { recursive: true });
    cpSync('bench/godot', folder, { recursive: true });
    writeFileSync(join(folder, 'project.godot'), 'config_version=5\n');
    godot('--import');
    const play = (script: string, root: object, argument: string): unknown => {
      const project = {
        format: 'tickwood',
        version: 1,
        trees: [{ name: 'Root', root }],
        blackboard: BLACKBOARD,
      };
      writeFileSync(join(folder, 'race.json'), JSON.stringify(project));
      const printed = godot('-s', `res://${script}.gd`, '--', 'res://race.json', argument);
      return JSON.parse(printed.trim().split('\n').at(-1)!);
    };
    const races = RACES.flatMap(({ what, root, agents, atMost }): Figure[] => {
      const { addOn, handWritten, isEqual } = play('race', root, String(agents)) as Result;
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
    const costs = Object.entries(BEEHAVE_LEAVES).flatMap(([leaves, script]) =>
      beehaveFigures(leaves, godot('-s', 'res://beehave_cost.gd', '--', script)),
    );
    const settings = JSON.stringify([{}, ...LINK_SETTINGS.map(([, setting]) => setting)]);
    return [...races, ...linkFigures(play('linked', CROWD, settings) as LinkResult[]), ...costs];
  } finally {
    rmSync(folder, { recursive: true });
  }
}
