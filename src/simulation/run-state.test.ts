import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { type Sketch, inVersion, node, projectOf, set } from '../dialects/beehave/testing/build.ts';
import { mainOf } from '../dialects/btcpp/testing/xml-project.ts';
import { coreProjects } from '../dialects/core/testing/arbitraries.ts';
import { rootOf } from '../dialects/core/testing/rig.ts';
import { dialectOf } from '../dialects/testing/all.ts';
import { Status, statusOfLetter } from '../engine/status.ts';
import type { Project } from '../model/project.ts';
import type { TaskBehaviour } from '../model/task-behaviour.ts';
import { sandboxPending } from './sandbox/sandbox.ts';
import { Simulation } from './simulation.ts';
import { Play, example, heroProject } from './testing/play.ts';

function simulate(project: Project, seed = 1) {
  const events: unknown[] = [];
  const simulation = new Simulation(
    project,
    dialectOf(project),
    {
      enter: (node, starting) => events.push(['enter', node, starting]),
      result: (node, status) => events.push(['result', node, status]),
      task: (node, event) => events.push([event, node]),
      detail: (detail) => events.push(detail),
    },
    { seed, dt: 0.1 },
  );
  const ticks = (length: number) => {
    for (let tick = 0; tick < length; tick++) simulation.tick();
    return events.splice(0);
  };
  return { simulation, ticks };
}

const TASKS = ['A', 'B', 'C'];
const results = fc.string({ unit: fc.constantFrom('R', 'S', 'S', 'F'), minLength: 1, maxLength: 3 });
const stubs = fc.tuple(
  ...TASKS.map((task) =>
    fc.oneof(
      { arbitrary: results.map((results): TaskBehaviour => ({ task, kind: 'pattern', results })), weight: 3 },
      fc.constant<TaskBehaviour>({ task, kind: 'timed', seconds: 0.3, result: 'S' }),
    ),
  ),
);

/** Projects of trees up to four deep. A parent is given one child or, if it is a composite, two. */
function projects<Node>(
  leaves: Node[],
  decorators: ((child: Node) => Node)[],
  composites: ((first: Node, second: Node) => Node)[],
  projectWith: (root: Node) => Project,
): fc.Arbitrary<Project> {
  let branch = fc.constantFrom(...leaves);
  for (let level = 1; level < 4; level++) {
    branch = fc.oneof(
      fc.tuple(fc.constantFrom(...decorators), branch).map(([wrap, child]) => wrap(child)),
      fc.tuple(fc.constantFrom(...composites), branch, branch).map(([join, ...pair]) => join(...pair)),
    );
  }
  return fc.tuple(branch, stubs).map(([root, behaviours]) => ({ ...projectWith(root), behaviours }));
}

const element =
  (tag: string) =>
  (...children: string[]) =>
    `<${tag}>${children.join('')}</${tag.split(' ')[0]}>`;

const btcppProjects = projects(
  [
    '<A/>',
    '<B/>',
    '<C _skipIf="on"/>',
    '<Sleep msec="250"/>',
    '<Script code="on := !on"/>',
    '<SubTree ID="Sub" n="1"/>',
  ],
  [
    'Timeout msec="400"',
    'Delay delay_msec="200"',
    'RateController hz="2"',
    'DistanceController',
    'RetryUntilSuccessful num_attempts="2"',
    'RunOnce',
    'Inverter',
  ]
    .map(element)
    .concat((child) => `<Repeat num_cycles="-1"><Delay delay_msec="100">${child}</Delay></Repeat>`),
  ['Sequence', 'ReactiveFallback', 'SequenceWithMemory', 'Parallel', 'PipelineSequence', 'RoundRobin'].map(
    element,
  ),
  (root) =>
    mainOf(root, {
      keys: { on: false },
      more: '<BehaviorTree ID="Sub"><Sequence><Script code="n := 3 - n"/><A/></Sequence></BehaviorTree>',
    }),
);

const parent =
  (type: string, values = {}) =>
  (...children: Sketch[]): Sketch =>
    node(type, values, ...children);

const beehaveProjects = projects<Sketch>(
  [...TASKS, set('"seen"', '1')],
  [
    ...['cooldown', 'delayer', 'time_limiter'].map((type) => parent(type, { wait_time: 0.35 })),
    parent('repeater', { repetitions: 2 }),
    parent('limiter', { max_count: 3 }),
    parent('until_fail'),
  ],
  ['sequence', 'sequence_star', 'selector', 'selector_reactive', 'simple_parallel'].map((type) =>
    parent(type),
  ),
  (root) => projectOf(node('beehave_tree', { tick_rate: 2 }, root)),
);

/** Chance, and lengths that the blackboard may change, give a run states without end. */
function withoutChance(project: Project): Project {
  const text = JSON.stringify(project)
    .replaceAll(/"type":"random","args":\[.*?\]/g, '"type":"sequence","args":[]')
    .replaceAll(/"type":"waitRandom","args":\[.*?\]/g, '"type":"wait","args":[{"float":0.3}]')
    .replaceAll('{"key":"n"}', '{"float":2}');
  return JSON.parse(text) as Project;
}

function expectCloneToContinue(project: Project, before: number, elsewhere: number): void {
  const [run, other] = [simulate(project), simulate(project, 2)];
  run.ticks(before);
  other.ticks(elsewhere);
  other.simulation.restore(structuredClone(run.simulation.snapshot()));
  expect(other.simulation.stateKey()).toBe(run.simulation.stateKey());
  expect(other.ticks(20)).toEqual(run.ticks(20));
}

/** Ticks until a key comes again, and gives the snapshots of its first and second times. */
function findLoop({ simulation, ticks }: ReturnType<typeof simulate>) {
  const seen = new Map<string, ReturnType<Simulation['snapshot']>>();
  for (; seen.size < 5000; ticks(1)) {
    const key = simulation.stateKey();
    if (seen.has(key)) return { keys: seen.size, twins: [seen.get(key)!, simulation.snapshot()] };
    seen.set(key, simulation.snapshot());
  }
  throw new Error(`No key came again. The last was ${simulation.stateKey()}`);
}

describe.each([
  ['core', coreProjects],
  ['btcpp', btcppProjects],
  ['beehave', beehaveProjects],
  ...['2.7.5', '2.8.3', '2.9.1'].map((version): [string, fc.Arbitrary<Project>] => [
    `beehave ${version}`,
    beehaveProjects.map((project) => inVersion(project, version)),
  ]),
])('in %s', (_, arbitrary) => {
  const settings = { seed: 1, numRuns: 100, endOnFailure: true };

  test('another simulation that loads a clone of a snapshot continues identically', () => {
    fc.assert(fc.property(arbitrary, fc.nat(15), fc.nat(15), expectCloneToContinue), settings);
  });

  test('a tree with timers has finitely many keys, and states with the same key have the same future', () => {
    const property = fc.property(arbitrary.map(withoutChance), (project) => {
      const run = simulate(project);
      const [first, second] = findLoop(run).twins.map((snapshot) => {
        run.simulation.restore(snapshot);
        return run.ticks(30);
      });
      expect(second).toEqual(first);
    });
    fc.assert(property, settings);
  });

  test('choosing what a stub would give runs as the stub does', () => {
    const property = fc.property(arbitrary, fc.constantFrom('R', 'S', 'F'), (project, letter) => {
      const giving = (results: string) =>
        simulate({
          ...project,
          behaviours: project.behaviours.map(({ task }) => ({ task, kind: 'pattern', results })),
        });
      const chosen = giving('FSR');
      chosen.simulation.chooseResults((_, { type }) =>
        type.role === 'task' ? statusOfLetter(letter) : undefined,
      );
      expect(chosen.ticks(12)).toEqual(giving(letter).ticks(12));
    });
    fc.assert(property, settings);
  });
});

test('a clone continues identically with a world and with task code', async () => {
  const code = `function tick(task) {
    (task.state.seen ??= []).push(task.random());
    task.blackboard.set('seen', task.state.seen);
    return task.world.Wander();
  }`;
  const coded: Project = { ...heroProject('A'), behaviours: [{ task: 'A', kind: 'code', code }] };
  await sandboxPending(coded);
  expect(new Play(coded).ticks(2)).toBe('RR');
  for (const project of [coded, example('guard'), example('shooter')]) expectCloneToContinue(project, 40, 7);
});

test('a tree that remembers nothing has one key, and a world’s clock adds none', () => {
  expect(findLoop(simulate(rootOf('sequence A B'))).keys).toBe(1);
  expect(findLoop(simulate(heroProject('Say("Hi", 1.0)'))).keys).toBe(2);
});

test.each([
  ['a gate with a timed stub', '<DistanceController><AlwaysSuccess/></DistanceController>'],
  [
    'a loop that waits on an empty queue',
    '<LoopInt queue="1;2" value="{n}" if_empty="RUNNING"><B/></LoopInt>',
  ],
])('%s has finitely many keys', (_, branch) => {
  const behaviours: TaskBehaviour[] = [
    { task: 'DistanceController', kind: 'timed', seconds: 0.3, result: 'S' },
    { task: 'A', kind: 'pattern', results: 'R' },
  ];
  const project = mainOf(`<PipelineSequence>${branch}<A/></PipelineSequence>`);
  expect(findLoop(simulate({ ...project, behaviours })).keys).toBeLessThan(10);
});

test('a cooldown whose length is on the blackboard keeps its age in the key', () => {
  const { simulation, ticks } = simulate({
    ...rootOf('@cooldown($pause) A'),
    blackboard: [{ key: 'pause', value: 0 }],
  });
  simulation.chooseResults(() => Status.Succeeded);
  ticks(1);
  simulation.chooseResults(() => Status.Failed);
  const keys = [1, 2].map(() => (ticks(1), simulation.stateKey()));
  expect(keys[0]).not.toBe(keys[1]);
});

test.each([
  ['core', rootOf('Wait(9.0)')],
  ['btcpp', mainOf('<Sleep msec="9000"/>')],
])('in %s a built-in leaf can be ended by a choice, and then starts afresh', (_, project) => {
  const play = new Play(project, { dt: 4 });
  const choices = [Status.Running, Status.Running, Status.Failed];
  play.simulation.chooseResults(() => choices.shift());
  expect(play.ticks(7)).toBe('RRFRRRS');
});

test('a precondition overrules a choice, and a forced result overrules both', () => {
  const { simulation, ticks } = simulate(mainOf('<A _failureIf="true"/>'));
  simulation.chooseResults(() => Status.Running);
  expect(ticks(1).at(-1)).toEqual(['result', 0, Status.Failed]);
  simulation.tick([{ after: 1, change: { kind: 'force', status: Status.Succeeded } }]);
  expect(ticks(0).at(-1)).toEqual(['result', 0, Status.Succeeded]);
});
