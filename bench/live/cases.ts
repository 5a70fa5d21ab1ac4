import type { MessageToGame } from '../../src/live/protocol.ts';

const NEVER = 'alarm == 1';
const stop = { program: '1', names: [], skip: 0, condition: NEVER };

/** The root, a leaf that starts in every pass, and a key. None is ever hit. */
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
