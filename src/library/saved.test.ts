import fc from 'fast-check';
import { expect, test } from 'vitest';
import { core } from '../dialects/core/dialect.ts';
import { openFiles } from '../files/open.ts';
import { type SavedAgent, Status, type Task, compile } from '../index.ts';
import { writeProjectJson } from '../model/json/write.ts';

/** The lines under a `parallel`, converted to JSON. Tasks note their name and how often their node has run. */
function converted(...lines: string[]) {
  const text = ['tree("Root")', '\tparallel', ...lines.map((line) => `\t\t${line}`)].join('\n');
  const noting =
    (name: string, result: Status): Task<string[]> =>
    (calls, task) => (calls.push(`${name}${(task.state = Number(task.state ?? 0) + 1)}`), result);
  return compile<string[]>(writeProjectJson(openFiles([{ name: 'a.txt', text }], [core]).document.project), {
    ...Object.fromEntries(['A', 'B', 'C', 'D'].map((name) => [name, noting(name, Status.Succeeded)])),
    Walk: noting('Walk', Status.Running),
  });
}

function savedAfterTick(...lines: string[]): SavedAgent {
  const agent = converted(...lines).spawn([]);
  agent.tick();
  return JSON.parse(JSON.stringify(agent.save()));
}

function callsAfter(saved: SavedAgent, ...lines: string[]): string {
  const agent = converted(...lines).restore([], saved);
  agent.tick();
  return agent.actor.join(' ');
}

const cooling = (task: string, seconds = 600) => `mute @cooldown(${seconds}.0) ${task}`;

test.each([
  ['a line is added above it', ['B', cooling('A')], 'B1'],
  ['another takes its place', [cooling('B'), cooling('A')], 'B1'],
  ['its duration changes', [cooling('A', 300)], ''],
  ['it is both moved and changed', ['B', cooling('A', 300)], 'B1'],
  ['it is deleted', ['B', 'A'], 'B1 A2'],
])('a cooldown follows its node when %s', (_, lines, calls) => {
  expect(callsAfter(savedAfterTick(cooling('A')), ...lines)).toBe(calls);
});

test.each([
  ['given another task', [cooling('B')]],
  ['doubled', [cooling('A'), cooling('A')]],
])('restoring throws if a cooldown is %s', (_, lines) => {
  expect(() => callsAfter(savedAfterTick(cooling('A')), ...lines)).toThrow(
    'has state for the node "Root.3" (cooldown), which has changed or gone',
  );
});

test('a cooldown never lands on a like one that has been given its duration', () => {
  const branch = (condition: string, seconds: number) => [
    'mute',
    '\tsequence',
    `\t\t${condition}`,
    `\t\t@cooldown(${seconds}.0) A`,
  ];
  const branches = (far: number, near: number) => [...branch('Fail', far), ...branch('B', near)];
  const saved = savedAfterTick(...branches(300, 600));
  expect(callsAfter(saved, ...branches(400, 900))).toBe('B2');
  for (const above of [[], ['C']])
    expect(() => callsAfter(saved, ...above, ...branches(600, 900))).toThrow('(cooldown), which has changed');
});

test('running nodes follow an edit to another branch, but not a change of places', () => {
  const fallback = (...lines: string[]) => ['fallback', ...lines.map((line) => `\t${line}`)];
  const saved = savedAfterTick(...fallback('Fail', 'sequence B Walk'));
  expect(callsAfter(saved, ...fallback('not A', 'sequence B Walk'))).toBe('Walk2');
  expect(() => callsAfter(saved, ...fallback('sequence B Walk', 'Fail'))).toThrow('now has other children');
});

test('the count of a finished repeat never stands in the way', () => {
  expect(callsAfter(savedAfterTick('repeat(1) Succeed', 'A'), 'A', 'repeat(2) Succeed')).toBe('A2');
});

test('a save that does not describe its nodes is refused once they have moved', () => {
  const { nodes, ...rest } = savedAfterTick(cooling('A'));
  const saved = { ...rest, nodes: nodes.map(({ places: _places, ...node }) => node) };
  expect(callsAfter(saved, cooling('A'))).toBe('');
  expect(() => callsAfter(saved, 'B', cooling('A'))).toThrow('"Root.3" (cooldown), which is now mute');
});

test('however lines are added and reordered, only the new ones run', () => {
  const tasks = fc.shuffledSubarray(['A', 'B', 'C', 'D'], { minLength: 1 });
  fc.assert(
    fc.property(tasks, tasks, (before, others) => {
      const after = [...new Set([...others, ...before])];
      const saved = savedAfterTick(...before.map((task) => cooling(task)));
      const added = after.filter((task) => !before.includes(task)).map((task) => `${task}1`);
      expect(callsAfter(saved, ...after.map((task) => cooling(task)))).toBe(added.join(' '));
    }),
    { seed: 16, numRuns: 60 },
  );
});
