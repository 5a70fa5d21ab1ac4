import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { core } from '../dialects/core/dialect.ts';
import { TASK_NAMES, coreProjects } from '../dialects/core/testing/arbitraries.ts';
import { openFiles } from '../files/open.ts';
import { type Agent, type SavedAgent, Status, type Task, Team, compile } from '../index.ts';
import { writeProjectJson } from '../model/json/write.ts';
import { leaf, node, project, task, withId } from './testing/projects.ts';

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

test('in any project, a restored agent of a team goes on exactly as the saved one does', () => {
  const tasks = Object.fromEntries(
    TASK_NAMES.map((name): [string, Task<unknown[]>] => [
      name,
      (calls, { args, blackboard }) => {
        const roll = calls.length % 3;
        calls.push([name, args, blackboard.get('n'), blackboard.get('flag')]);
        return roll === 0 || (roll === 1 && Status.Running);
      },
    ]),
  );
  const play = (agent: Agent<unknown[]>, team: Team, ticks: number) =>
    Array.from({ length: ticks }, (_, tick) => {
      const status = agent.tick(0.125);
      if (tick % 2 === 0) team.send('noise', tick);
      return [status, agent.save(), [...agent.actor]];
    });
  fc.assert(
    fc.property(coreProjects, fc.nat(8), (random, ticks) => {
      const blackboard = random.blackboard.map((key) => ({ ...key, team: key.key === 'n' || undefined }));
      const json = writeProjectJson({ ...random, blackboard });
      const [team, other] = [new Team(), new Team()];
      const agent = compile(json, tasks, { onLog() {} }).spawn([], { team });
      play(agent, team, ticks);
      const saved = JSON.parse(JSON.stringify(agent.save()));
      const restored = compile(json, tasks, { onLog() {} }).restore([...agent.actor], saved, { team: other });
      expect(play(restored, other, 8)).toEqual(play(agent, team, 8));
    }),
    { seed: 20, numRuns: 80 },
  );
});

describe('parameters and locals', () => {
  const patrol = (id: string) => ({ id, type: 'tree', name: 'Patrol' });
  const programOf = (first: object, locals: object[], Step: Task<unknown>) =>
    compile(
      project(
        withId('top', node('fallback', withId('first', first), patrol('second'))),
        { version: 2 },
        { name: 'Patrol', locals, root: withId('step', task('Step')) },
      ),
      { Step },
    );
  const [steps, post] = [
    { key: 'steps', value: 0 },
    { key: 'post', value: 'gate' },
  ];

  test.each([
    ['running', () => Status.Running],
    ['waiting for a promise', () => new Promise<void>(() => {})],
  ])('stay with their use of a tree that is %s, when another is put before it', (_, result) => {
    let seen: unknown;
    const Step: Task<unknown> = (_actor, { blackboard }) => {
      seen = Object.fromEntries(blackboard.entries());
      blackboard.set('steps', 7);
      blackboard.set('post', new Map());
      return result();
    };
    const agent = programOf(leaf('fail'), [steps, post], Step).spawn(null);
    agent.tick();
    expect(() => agent.save()).toThrow('The parameter or local "post" holds an instance of Map');
    const saved = agent.save({ omit: ['post'] });
    expect(saved.blackboard).toEqual([]);
    const edited = programOf(node('not', patrol('new')), [{ key: 'mood', value: 1 }, steps, post], Step);
    edited.restore(null, saved).tick();
    expect(seen).toEqual({ mood: 1, steps: 7, post: 'gate' });
  });
});

test('a loop whose items are left out starts again, and events can be left out too', () => {
  const loop = { ...node('forEach', task('Visit', { key: 'foe' })), args: ['foe', 'foes'] };
  const program = compile<unknown[]>(project(loop), { Visit: (seen, { args }) => seen.push(args[0]) > 0 });
  const foes = [new Date(1), new Date(2)];
  const agent = program.spawn([], { blackboard: { foes } });
  agent.tick();
  agent.send('hit', foes[0]);
  expect(() => agent.save()).toThrow('The list of the forEach with the key "foe" holds an instance of Date');
  expect(() => agent.save({ omit: ['foe', 'foes'] })).toThrow('The event "hit" holds');
  const restored = program.restore([], agent.save({ omit: ['foe', 'foes', 'hit'] }), {
    blackboard: { foes },
  });
  restored.tick();
  expect(restored.actor).toEqual([foes[0]]);
});
