import fc from 'fast-check';
import { type Sketch, node, projectOf, set } from '../../dialects/beehave/testing/build.ts';
import { mainOf } from '../../dialects/btcpp/testing/xml-project.ts';
import { coreProjects } from '../../dialects/core/testing/arbitraries.ts';
import type { Project } from '../../model/project.ts';
import type { TaskBehaviour } from '../../model/task-behaviour.ts';
import { character } from './play.ts';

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
export function projects<Node>(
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

export const element =
  (tag: string) =>
  (...children: string[]) =>
    `<${tag}>${children.join('')}</${tag.split(' ')[0]}>`;

export const btcppProjects = projects(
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

export const parent =
  (type: string, values = {}) =>
  (...children: Sketch[]): Sketch =>
    node(type, values, ...children);

export const beehaveProjects = projects<Sketch>(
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

/** Ann and Bob both run Root, and share the key `n`. */
export function inTeamOfTwo(project: Project): Project {
  const characters = ['Ann', 'Bob'].map((name, at) =>
    character(name, 50 + 50 * at, 50, { tree: 'Root', team: 'Red' }),
  );
  return {
    ...project,
    blackboard: project.blackboard.map((entry) => (entry.key === 'n' ? { ...entry, team: true } : entry)),
    world: { width: 600, height: 400, waypoints: [], walls: [], characters },
  };
}

export const teamProjects = coreProjects.map(inTeamOfTwo);
