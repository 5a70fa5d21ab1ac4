import type { MessageToGame } from '../../src/live/protocol.ts';
import { projectJson } from '../ticks/tickwood.ts';
import { WORKLOADS } from '../ticks/workloads.ts';

const node = (type: string, ...children: object[]): object => ({ type, children });
const leaf = (type: string, ...args: unknown[]): object => ({ type, args });
const task = (name: string): object => ({ type: 'task', name });

const WRITING = node(
  'reactiveFallback',
  node('sequence', leaf('check', 'alarm > 0'), task('Flee')),
  node(
    'reactiveSequence',
    leaf('set', 'a', 'a + 1'),
    leaf('set', 'b', 'a % 7'),
    node('sequence', task('Walk'), leaf('wait', { float: 0.1 })),
  ),
);

export const TREES = {
  '30 nodes': projectJson(WORKLOADS.crowd.tree),
  '1,000 nodes': projectJson(WORKLOADS.wide.tree),
  'Two writes a tick': { ...projectJson('Walk'), trees: [{ name: 'Root', root: WRITING }] },
};

const NEVER = 'alarm == 1';
const stop = { program: '1', names: [], skip: 0, condition: NEVER };

/** The root, its first child, and a key. None is ever hit. */
const STOPS = [
  { ...stop, id: 1, node: 0, on: 'failure' as const },
  { ...stop, id: 2, node: 1, on: 'start' as const },
  { ...stop, id: 3, key: 'alarm' },
];
const RULE = { id: 4, program: '1', never: `runs && ${NEVER}`, any: true };

/** What the editor has told the game. Without a list, there is no link. */
export const CASES = {
  'no link': undefined,
  'linked, nothing set': [],
  'the Live list open': [{ type: 'survey', on: true }],
  'a breakpoint': [{ type: 'anyStops', stops: [STOPS[1]!], rules: [] }],
  'a rule': [{ type: 'anyStops', stops: [], rules: [{ ...RULE, tests: [['runs', 'running', [0]]] }] }],
  'three breakpoints, a rule and the list': [
    { type: 'survey', on: true },
    { type: 'anyStops', stops: STOPS, rules: [{ ...RULE, tests: [['runs', 'running', [0]]] }] },
  ],
} satisfies Record<string, MessageToGame[] | undefined>;

export type CaseName = keyof typeof CASES;
