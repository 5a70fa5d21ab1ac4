import fc from 'fast-check';
import {
  type Sketch,
  compare,
  inVersion,
  node,
  projectOf,
  set,
} from '../../dialects/beehave/testing/build.ts';
import { mainOf } from '../../dialects/btcpp/testing/xml-project.ts';
import type { Argument } from '../../model/argument.ts';
import { allNodes } from '../../model/lookup.ts';
import { type Id, type Project, type TreeNode, createProject } from '../../model/project.ts';
import { element, parent, projects } from '../../simulation/testing/arbitraries.ts';

// Every tree has the key `n`, the actions A and B and the condition C. No timer is longer than four ticks.

export const core =
  (type: string, ...args: Argument[]) =>
  (...children: TreeNode[]): TreeNode => ({ id: '' as Id, type, args, children });
const task = (name: string): TreeNode => ({ ...core('task')(), name });
const [short, long] = [{ float: 0.03 }, { float: 0.06 }];

const coreTrees = projects(
  [
    ...['A', 'B', 'C'].map(task),
    ...['n < 2', 'n >= 2', 'n == 1', '!n'].map((test) => core('check', test)()),
    core('set', 'n', '1')(),
    core('fail')(),
    core('succeed')(),
    core('running')(),
    core('wait', short)(),
    core('wait', long)(),
  ],
  [
    core('not'),
    core('mute'),
    core('repeat'),
    core('repeat', { int: 2 }),
    core('retry', { int: 2 }),
    core('timeout', short),
    core('timeout', long),
    core('cooldown', long),
  ],
  [
    ...[
      'sequence',
      'sequence',
      'fallback',
      'fallback',
      'reactiveSequence',
      'reactiveFallback',
      'parallel',
      'race',
      'while',
      'random',
    ].map((type) => core(type)),
    core('random', { int: 0 }, { int: 1 }),
  ],
  (root) => createProject('Small', 'core', [{ id: 'tree' as Id, name: 'Root', root, loose: [] }]),
);

/** A project in which `call` runs `inner`, with the parameters `p` and `q` and the local `own`. */
export function withSubtree(root: TreeNode, inner: TreeNode): Project {
  const parameters = ['p', 'q'].map((name) => ({ name, kind: 'int', default: { int: 1 } }) as const);
  return createProject('Language', 'core', [
    { id: 'tree' as Id, name: 'Root', root, loose: [] },
    { id: 'sub' as Id, name: 'Sub', root: inner, loose: [], parameters, locals: [{ key: 'own', value: 0 }] },
  ]);
}

export const call = (...args: Argument[]): TreeNode => ({ ...core('tree', ...args)(), name: 'Sub' });

const SUBTREE = core('fallback')(
  core('sequence')(core('check', 'p == 1')(), core('set', 'own', '2')(), task('C')),
  core('check', 'own == 2')(),
);

const languageTrees = projects(
  [
    ...['A', 'C'].map(task),
    ...['n < 2', 'n == 1'].map((test) => core('check', test)()),
    core('waitUntil', 'n == 1')(),
    core('on', 'noise')(),
    core('on', 'noise', 'n')(),
    core('send', 'noise', 'n')(),
    core('set', 'n', 'n == 1 ? 2 : 1')(),
    core('fail')(),
    call(),
    call({ int: 2 }),
    call({ key: 'n' }),
  ],
  [core('not'), core('repeat', { int: 2 }), core('timeout', short), core('switch', 'n', { int: 1 })],
  [
    ...['sequence', 'fallback', 'reactiveSequence', 'reactiveFallback'].map((type) => core(type)),
    core('every', long),
    core('switch', 'n', { int: 1 }),
    core('switch', 'n', { int: 1 }, { int: 1 }),
    core('utility', 'n', '1'),
    core('utility', '1', '0'),
    core('utility', 'isRunning() ? 3 : 1', 'n > 1 ? 2 : 0'),
  ],
  (root) => withSubtree(root, SUBTREE),
);

export const XML_CONTROLS = [
  'Sequence',
  'Sequence',
  'Fallback',
  'Fallback',
  'ReactiveSequence',
  'ReactiveFallback',
  'PipelineSequence',
  'RoundRobin',
  'RecoveryNode',
  'IfThenElse',
];
export const XML_DECORATORS = [
  'Inverter',
  'ForceSuccess',
  'ForceFailure',
  'KeepRunningUntilFailure',
  'Repeat num_cycles="2"',
  'RetryUntilSuccessful num_attempts="2"',
  'Timeout msec="30"',
  'Delay delay_msec="60"',
  'SingleTrigger',
];
export const XML_LEAVES = ['<A/>', '<B/>', '<C/>', '<AlwaysFailure/>', '<AlwaysSuccess/>'];

const version4Trees = projects(
  [
    ...XML_LEAVES,
    '<A _skipIf="n == 1"/>',
    '<C _failureIf="n"/>',
    '<Sleep msec="60"/>',
    '<Script code="n := 1"/>',
    ...['n &lt; 2', 'n >= 2'].map((code) => `<ScriptCondition code="${code}"/>`),
  ],
  [...XML_DECORATORS, 'RunOnce', 'Precondition if="n > 1"', 'Sequence _while="n != 2"'].map(element),
  [...XML_CONTROLS, 'SequenceWithMemory', 'Parallel', 'WhileDoElse'].map(element),
  (root) => mainOf(root),
);

const version3Trees = projects(
  [...XML_LEAVES, '<SetBlackboard output_key="n" value="1"/>'],
  [...XML_DECORATORS, ...[1, 2].map((value) => `BlackboardCheckInt value_A="{n}" value_B="${value}"`)].map(
    element,
  ),
  [...XML_CONTROLS, 'SequenceStar', 'Parallel success_threshold="1"'].map(element),
  (root) => mainOf(root, { version: 3 }),
);

const beehaveTrees = projects<Sketch>(
  [
    'A',
    'B',
    'C',
    node('action'),
    set('"n"', '1'),
    compare('get_value("n")', 3, '2'),
    compare('get_value("n")', 4, '2'),
  ],
  [
    parent('inverter'),
    parent('succeeder'),
    parent('failer'),
    parent('until_fail'),
    parent('repeater', { repetitions: 2 }),
    parent('limiter', { max_count: 2 }),
    parent('time_limiter', { wait_time: 0.03 }),
    ...['delayer', 'cooldown'].map((type) => parent(type, { wait_time: 0.06 })),
  ],
  [
    'sequence',
    'sequence',
    'selector',
    'selector',
    'sequence_star',
    'sequence_reactive',
    'selector_reactive',
    'selector_random',
    'simple_parallel',
  ].map((type) => parent(type)),
  (root) => projectOf(node('beehave_tree', {}, root)),
);

/** Gives each node an id of its own, and the project two rules about them. */
export function finished(project: Project, [first, second]: [number, number]): Project {
  let count = 0;
  const identify = (one: TreeNode): TreeNode => ({
    ...one,
    id: `node${count++}` as Id,
    children: one.children.map(identify),
  });
  const trees = project.trees.map((tree) => ({ ...tree, root: identify(tree.root!) }));
  const [one, other] = [first, second].map(
    (pick) => `'${allNodes({ ...project, trees })[pick % count]!.node.id}'`,
  );
  return {
    ...project,
    trees,
    tasks: [{ name: 'C', kind: 'condition', parameters: [] }],
    blackboard: [
      { key: 'n', value: 0 },
      { key: 'mood', value: 'a', oneOf: ['a', 'b'] },
      { key: 'count', value: 0, type: 'number' },
    ],
    behaviours: [],
    rules: [
      { name: 'Nodes', never: `running(${one}) && (failed(${other}) || halted(${other}))` },
      { name: 'Key', never: `succeeded(${one}) && n > 1` },
    ],
  };
}

export const SMALL_TREES = Object.entries({
  core: coreTrees,
  'core with events, choices and parameters': languageTrees,
  'BehaviorTree.CPP 4': version4Trees,
  'BehaviorTree.CPP 3': version3Trees,
  beehave: beehaveTrees,
  'beehave 2.8': beehaveTrees.map((project) => inVersion(project, '2.8.3')),
}).map(
  ([name, trees]) =>
    [
      name,
      fc.tuple(trees, fc.tuple(fc.nat(30), fc.nat(30))).map(([project, picks]) => finished(project, picks)),
    ] as const,
);
