import { afterEach, expect, test, vi } from 'vitest';
import { type Agent, CompileError, Status, compile } from './index.ts';
import { leaf, node, project, task } from './library/testing/projects.ts';

afterEach(() => vi.restoreAllMocks());

function failure(...args: Parameters<typeof compile>) {
  try {
    compile(...args);
  } catch (error) {
    if (error instanceof CompileError) return error;
    throw error;
  }
  throw new Error('The project compiled.');
}

test('runs each agent on its own actor, and halts what is interrupted', () => {
  const guard = project(
    node('reactiveFallback', task('HasTarget'), task('Patrol', { float: 1.5 }, { key: 'route' })),
  );
  const program = compile<{ target: boolean; did: unknown[] }>(JSON.stringify(guard), {
    HasTarget: (enemy) => enemy.target,
    Patrol: {
      tick(enemy, { isStarting, args, dt }) {
        enemy.did.push([isStarting, ...args, dt]);
        return Status.Running;
      },
      halt: (enemy) => enemy.did.push('halt'),
    },
  });
  const one = program.spawn({ target: false, did: [] }, { blackboard: { route: 'north' } });
  const two = program.spawn({ target: false, did: [] }, { blackboard: new Map([['route', 'south']]) });
  expect([one.tick(0.5), two.tick()]).toEqual([Status.Running, Status.Running]);
  one.actor.target = true;
  two.blackboard.set('route', 'east');
  expect([one.tick(0.5), two.tick(1)]).toEqual([Status.Succeeded, Status.Running]);
  expect(one.actor.did).toEqual([[true, 1.5, 'north', 0.5], 'halt']);
  expect(two.actor.did).toEqual([
    [true, 1.5, 'south', 1 / 60],
    [false, 1.5, 'east', 1],
  ]);
});

test("keeps a task object's this", () => {
  const counter = {
    count: 0,
    tick() {
      return ++this.count > 0;
    },
  };
  compile(project(task('Count')), { Count: counter })
    .spawn(null)
    .tick();
  expect(counter.count).toBe(1);
});

test('gives each agent its own copy of the declared values', () => {
  const program = compile(project(leaf('fail'), { blackboard: [{ key: 'seen', value: [] }] }));
  (program.spawn(null).blackboard.get('seen') as string[]).push('player');
  expect(program.spawn(null).blackboard.get('seen')).toEqual([]);
});

test('agents choose alike only with the same seed', () => {
  const program = compile(project(node('random', leaf('fail'), leaf('succeed'))));
  const choices = (agent: Agent<null>) => Array.from({ length: 32 }, () => agent.tick()).join('');
  expect(choices(program.spawn(null))).not.toBe(choices(program.spawn(null)));
  expect(choices(program.spawn(null, { seed: 7 }))).toBe(choices(program.spawn(null, { seed: 7 })));
});

test('input nodes see the input given', () => {
  const input = { held: new Set<string>(), down: new Set<string>(), up: new Set<string>() };
  const agent = compile(project(leaf('isKeyPressed', 'Space'))).spawn(null, { input });
  expect(agent.tick()).toBe(Status.Failed);
  input.held.add('Space');
  expect(agent.tick()).toBe(Status.Succeeded);
});

test('reports every error and every missing task at once', () => {
  const root = node(
    'sequence',
    task('Aim'),
    task('toString'),
    task('Fire'),
    task('Aim'),
    node('not'),
    task('Given'),
  );
  const error = failure(project(root), { Given: () => true, Fire: undefined as never });
  expect(error.missingTasks).toEqual(['Aim', 'toString', 'Fire']);
  expect(error.problems).toEqual([expect.stringMatching(/tree "Root".*exactly 1 child/)]);
  expect(error.message).toMatch(/exactly 1 child.*Aim, toString, Fire/s);
});

test('ignores what never runs', () => {
  const root = node('sequence', leaf('succeed'), { ...task('Off'), disabled: true });
  const draft = { name: 'Draft', root: node('not', task('A'), task('B')) };
  expect(
    compile(project(root, {}, draft))
      .spawn(null)
      .tick(),
  ).toBe(Status.Succeeded);
});

test.each([
  ['{"format"', 'JSON'],
  [{ name: 'other' }, 'not a Tickwood project'],
  [project(leaf('fail'), { version: 3 }), 'version 3'],
  [project(leaf('fail'), { dialect: 'btcpp' }), 'must be "core"'],
  [project(leaf('fail'), { trees: undefined }), 'trees must be a list'],
  [project(node('not', leaf('wait', 3))), 'trees[0].root.children[0].args[0]: A number needs its type'],
  [project(node('not', {})), 'trees[0].root.children[0] must be a node'],
  [
    project(Array.from({ length: 1000 }).reduce<object>((inner) => node('not', inner), leaf('fail'))),
    '200 levels',
  ],
])('says why bad input %# does not compile', (json, cause) => {
  expect(failure(json).message).toContain(cause);
});

test('a fault fails its node and goes to onError, or else to the console', () => {
  const faulty = project(task('Forgetful'));
  const tasks = { Forgetful: () => undefined as never };
  const [onError, printed] = [vi.fn(), vi.spyOn(console, 'error').mockImplementation(() => {})];
  expect(compile(faulty, tasks, { onError }).spawn('orc').tick()).toBe(Status.Failed);
  const error = expect.objectContaining({ message: expect.stringMatching(/tree "Root".*returned nothing/) });
  expect(onError.mock.calls).toEqual([[error, 'orc']]);
  expect(printed).not.toHaveBeenCalled();
  compile(faulty, tasks, { onLog: () => {} })
    .spawn('orc')
    .tick();
  expect(printed.mock.calls).toEqual([[error]]);
});

test.each([0, 1, 2, 3, 4])('a task that returns or promises the number %d is a fault', async (count) => {
  const onError = vi.fn();
  const tasks = { Count: () => count as never, Later: async () => count as never };
  const agent = compile(project(node('fallback', task('Count'), task('Later'))), tasks, { onError }).spawn(
    null,
  );
  agent.tick();
  await new Promise((done) => setImmediate(done));
  expect(agent.tick()).toBe(Status.Failed);
  expect(onError.mock.calls.map(([error]) => error.message)).toEqual([
    expect.stringMatching(/Count must return .* but returned a number/),
    expect.stringMatching(/Later must return .* but returned a number/),
  ]);
});

test("a task may pass on another agent's status", () => {
  for (const status of Object.values(Status)) {
    const inner = compile(project(task('Give')), { Give: () => status }).spawn(null);
    expect(
      compile(project(task('Pass')), { Pass: () => inner.tick() })
        .spawn(null)
        .tick(),
    ).toBe(status);
  }
});

test('log nodes reach onLog', () => {
  const onLog = vi.fn();
  compile(project(leaf('debugLogWarning', 'Careful')), {}, { onLog })
    .spawn('orc')
    .tick();
  expect(onLog.mock.calls).toEqual([['Careful', 'warning', 'orc']]);
});

test.each([NaN, -1, Infinity])('refuses a dt of %d', (dt) => {
  expect(() =>
    compile(project(leaf('fail')))
      .spawn(null)
      .tick(dt),
  ).toThrow(RangeError);
});
