import { expect, test } from 'vitest';
import { projectFromScript } from '../dialects/core/testing/script.ts';
import { overlayOn } from './numbering.ts';
import type { WireEvent } from './protocol.ts';

const script = (text: string) =>
  projectFromScript(text.replaceAll('|', '\n').replaceAll(/^ +/gm, (indent) => '\t'.repeat(indent.length)));

/** 0 sequence, 1 A, 2 fallback, 3 B, 4 C. */
const RUNNING = script('tree "Root"| sequence|  A|  fallback|   B|   C');
const TICK = 'start 0, start 1, S 1, start 2, start 3, write 3, R 3, R 2, R 0';

function shown(own: string, text = TICK): string | undefined {
  const events = text
    .split(', ')
    .map((event) => event.split(' ').map((word, at) => (at ? Number(word) : word)) as WireEvent);
  const message = overlayOn(script(own))(RUNNING)?.numbering.toShown({ type: 'events', events });
  return message?.events.map((event) => event.join(' ')).join(', ');
}

const CALLING = 'tree "Main"| sequence|  A|  tree "Rest"';
const WITH_REFERENCE = `${CALLING}|tree "Rest"| fallback|  B|  C`;

test('a reference that the engine does not have runs around its tree’s root', () => {
  expect(shown(WITH_REFERENCE)).toBe(
    'start 0, start 1, S 1, start 2, start 3, start 4, write 4, R 4, R 3, R 2, R 0',
  );
  expect(shown(WITH_REFERENCE, 'halt 2 0, halt 3 2')).toBe('halt 2 0, halt 3 0, halt 4 3');
  const { project, numbering } = overlayOn(script(WITH_REFERENCE))(RUNNING)!;
  expect([project.entry, [2, 3, 5].map((index) => numbering.toSource(index))]).toEqual(['Main', [2, 2, 4]]);
});

test('a tree that is not open stands for all the nodes inside it', () => {
  expect(shown(CALLING)).toBe('start 0, start 1, S 1, start 2, write 2, R 2, R 0');
});

test.each([
  ['another task', 'tree "Root"| sequence|  A|  fallback|   B|   D'],
  ['another composite', 'tree "Root"| sequence|  A|  sequence|   B|   C'],
  ['one child more', 'tree "Root"| sequence|  A|  fallback|   B|   C|   C'],
  ['a cycle', 'tree "Root"| sequence|  A|  tree "Root"'],
])('a tree with %s is not the one that runs', (_, own) => expect(shown(own)).toBeUndefined());

test('a node that the engine’s tree lacks stays out of range', () => {
  expect(shown(WITH_REFERENCE, 'start 9')).toBe('start Infinity');
});
