import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { type Agent, Status, type TaskContext, compile } from '../index.ts';
import { leaf, node, project, task, withId } from './testing/projects.ts';

const { Running, Succeeded, Failed } = Status;
const settle = () => new Promise((done) => setImmediate(done));
const throughJson = <Data>(data: Data) => JSON.parse(JSON.stringify(data)) as Data;

/** An agent whose task `Load` returns promises that the test settles, for as long as `stop` is unset. */
function loading() {
  const calls: {
    signal: AbortSignal;
    isStarting: boolean;
    resolve: (value?: Status | boolean) => void;
    reject: (error: Error) => void;
  }[] = [];
  const onError = vi.fn();
  const program = compile(
    project(node('reactiveSequence', leaf('check', '!stop'), task('Load'))),
    {
      Load: (_, { signal, isStarting }) =>
        new Promise<Status | boolean | void>((resolve, reject) =>
          calls.push({ signal, isStarting, resolve, reject }),
        ),
    },
    { onError },
  );
  return { program, agent: program.spawn(null), calls, onError };
}

test.each([
  [true, Succeeded],
  [undefined, Succeeded],
  [false, Failed],
  [Failed, Failed],
])('a promise of %s runs until it settles', async (value, status) => {
  const { agent, calls } = loading();
  expect([agent.tick(), agent.tick(), calls.length]).toEqual([Running, Running, 1]);
  calls[0]!.resolve(value);
  await settle();
  expect([agent.tick(), calls.length, agent.tick(), calls.length]).toEqual([status, 1, Running, 2]);
  agent.dispose();
  expect(calls.map(({ signal }) => signal.aborted)).toEqual([false, true]);
});

test('a promise of Running has the task called again, in the same run', async () => {
  const { agent, calls } = loading();
  agent.tick();
  calls[0]!.resolve(Running);
  await settle();
  expect([agent.tick(), agent.tick()]).toEqual([Running, Running]);
  expect(calls[1]!.isStarting).toBe(false);
  expect(calls[1]!.signal).toBe(calls[0]!.signal);
});

test('a rejection is a fault, unless the task was halted first', async () => {
  const { agent, calls, onError } = loading();
  for (const stop of [false, true, false]) {
    agent.blackboard.set('stop', stop);
    agent.tick();
  }
  expect(calls.map(({ signal }) => signal.aborted)).toEqual([true, false]);
  calls[0]!.reject(new Error('Too late'));
  await settle();
  expect(agent.tick()).toBe(Running);
  calls[1]!.reject(new Error('No path'));
  await settle();
  expect(agent.tick()).toBe(Failed);
  expect(onError.mock.calls).toEqual([
    [expect.objectContaining({ message: expect.stringContaining('Load was rejected: No path') }), null],
  ]);
});

test("after an await, what belongs to the call is refused and the agent's own still works", () => {
  let kept!: TaskContext;
  const agent = compile(project(task('Keep', 'a')), {
    Keep: (_, context) => ((kept = context), Running),
  }).spawn(null);
  agent.tick(2);
  for (const member of ['args', 'state', 'isStarting', 'signal'] as const)
    expect(() => kept[member]).toThrow(`task.${member} holds only during`);
  expect(() => (kept.state = 1)).toThrow('before the first await');
  expect([kept.clock, kept.blackboard]).toEqual([2, agent.blackboard]);
});

test('disposing halts every running task once, and its state starts clean for the next agent', () => {
  const halt = vi.fn(() => {
    throw new Error('Clumsy');
  });
  const onError = vi.fn();
  const root = node('parallel', node('cooldown', leaf('succeed')), task('Work'), task('Work'));
  Object.assign(root.children[0]!, { args: [{ float: 9 }] });
  const program = compile(project(root), { Work: { tick: () => Running, halt } }, { onError });
  const agent = program.spawn(null);
  agent.tick();
  agent.dispose();
  agent.dispose();
  expect([halt.mock.calls.length, onError.mock.calls.length]).toEqual([2, 2]);
  expect(() => agent.tick()).toThrow('disposed of');
  expect(() => agent.save()).toThrow('disposed of');
  const [next, another] = [program.spawn(null), program.spawn(null)];
  expect(next.save().nodes).toEqual([]);
  expect(next.tick()).toBe(Running);
  expect(another.save().nodes).toEqual([]);
});

test('an agent that disposes of itself ends with that tick', () => {
  const halt = vi.fn();
  const agent: Agent<null> = compile(project(task('Die')), {
    Die: { tick: () => (agent.dispose(), Running), halt },
  }).spawn(null);
  expect(agent.tick()).toBe(Running);
  expect(halt).toHaveBeenCalledOnce();
  expect(() => agent.tick()).toThrow('disposed of');
});

test('a task may tick another agent of its program, but not its own', () => {
  const seen: unknown[] = [];
  const program = compile<{ follower?: Agent<unknown> }>(project(task('Lead', { key: 'rank' })), {
    Lead({ follower }, context) {
      follower?.tick(2);
      seen.push([...context.args, context.dt, context.isStarting]);
      return Running;
    },
  });
  const follower = program.spawn({}, { blackboard: { rank: 'private' } });
  const leader = program.spawn({ follower }, { blackboard: { rank: 'captain' } });
  leader.tick(1);
  expect(seen).toEqual([
    ['private', 2, true],
    ['captain', 1, true],
  ]);
  follower.actor.follower = leader;
  expect(() => leader.tick()).toThrow('from within its own tick');
  follower.actor.follower = undefined;
  expect(leader.tick()).toBe(Running);
});

test('a game can choose the tree', () => {
  const json = project(task('Unwritten'), {}, { name: 'Boss', root: leaf('fail') });
  expect(compile(json, {}, { tree: 'Boss' }).spawn(null).tick()).toBe(Failed);
  expect(() => compile(json, {}, { tree: 'Bos' })).toThrow('"Bos"');
});

test('a restored agent goes on exactly as the saved one does', () => {
  const decorated = (type: string, argument: object, child: object) => ({
    ...node(type, child),
    args: [argument],
  });
  const branch = node(
    'random',
    leaf('waitRandom', { float: 0 }, { float: 1 }),
    decorated('cooldown', { float: 2 }, task('Count')),
    decorated('repeat', { int: 3 }, leaf('set', '__proto__', 'n')),
  );
  const json = project(
    node('parallel', { type: 'tree', name: 'Branch' }, { type: 'tree', name: 'Branch' }),
    {},
    { name: 'Branch', root: branch },
  );
  const tasks: Parameters<typeof compile>[1] = {
    Count(_, context) {
      context.blackboard.set('n', (context.state = Number(context.state ?? 0) + 1));
      return context.random() < 0.5 || Running;
    },
  };
  const play = (agent: Agent<unknown>, ticks: number) =>
    Array.from({ length: ticks }, () => [agent.tick(0.25), agent.save()]);
  fc.assert(
    fc.property(fc.integer(), fc.nat(30), (seed, ticks) => {
      const agent = compile(json, tasks).spawn(null, { seed, name: 'Orc' });
      play(agent, ticks);
      expect(play(compile(json, tasks).restore(null, throughJson(agent.save())), 20)).toEqual(
        play(agent, 20),
      );
    }),
    { seed: 7, numRuns: 40 },
  );
});

test('a task that was waiting for a promise starts again', () => {
  const { program, agent, calls } = loading();
  agent.tick();
  program.restore(null, agent.save()).tick();
  agent.tick();
  expect(calls.map(({ isStarting }) => isStarting)).toEqual([true, true]);
});

test('saving names what is not data, and restoring fills in the keys left out', () => {
  const program = compile(
    project(leaf('fail'), { blackboard: ['gone', 'path', 'target'].map((key) => ({ key, value: 0 })) }),
  );
  const agent = program.spawn(null, { blackboard: { path: [new Map()], target: new Date() } });
  agent.blackboard.delete('gone');
  expect(() => agent.save()).toThrow('key "path" holds an instance of Map');
  const restored = program.restore(null, agent.save({ omit: ['path', 'target'] }), {
    blackboard: { target: 'player' },
  });
  expect(restored.blackboard.entries()).toEqual([
    ['path', 0],
    ['target', 'player'],
  ]);
});

test('restoring goes by id, and refuses what does not fit', () => {
  const tasks = { Walk: () => Running, Run: () => Running };
  const programOf = (first: object, ...steps: object[]) =>
    compile(
      project(withId('top', node('fallback', withId('a', first), withId('b', node('sequence', ...steps))))),
      tasks,
    );
  const walk = withId('walk', task('Walk'));
  const agent = programOf(leaf('fail'), walk).spawn(null);
  agent.tick();
  const saved = agent.save();
  const grown = programOf(node('sequence', leaf('succeed'), leaf('succeed')), walk);
  expect(grown.restore(null, saved).tick()).toBe(Running);
  expect(() => programOf(leaf('fail'), withId('walk', task('Run'))).restore(null, saved)).toThrow(
    '"walk" (Walk), which is now Run',
  );
  expect(() => programOf(leaf('fail'), leaf('succeed'), walk).restore(null, saved)).toThrow(
    '"b" (sequence), which now has other children',
  );
  for (const [bad, cause] of [
    [null, 'what agent.save() gave'],
    [{ ...saved, clock: null }, 'clock must be'],
    [{ ...saved, nodes: [{ id: 'b', progress: -1 }] }, 'nodes[0].progress'],
  ] as const) {
    expect(() => grown.restore(null, bad as never)).toThrow(cause);
  }
});
