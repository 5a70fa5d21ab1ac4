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
import { type Id, type Project, type TreeNode, createProject } from '../../model/project.ts';
import { element, parent } from '../../simulation/testing/arbitraries.ts';
import {
  XML_CONTROLS,
  XML_DECORATORS,
  XML_LEAVES,
  call,
  core,
  finished,
  withSubtree,
} from './small-trees.ts';

// Too large for brute force. They have a second key, `m`, and more kinds of node than the small ones.

type Parent<Node> = (...children: Node[]) => Node;

/** Up to five deep. `pairs` take two children, and `composites` up to four. */
function treesOf<Node>(
  leaves: Node[],
  decorators: Parent<Node>[],
  pairs: Parent<Node>[],
  composites: Parent<Node>[],
): fc.Arbitrary<Node> {
  const leaf = fc.constantFrom(...leaves);
  let branch = leaf;
  for (let level = 1; level < 5; level++) {
    const child = fc.oneof(leaf, branch, branch);
    const over = (parents: Parent<Node>[], minLength: number, maxLength: number) =>
      fc
        .tuple(fc.constantFrom(...parents), fc.array(child, { minLength, maxLength }))
        .map(([join, children]) => join(...children));
    branch = fc.oneof(
      over(decorators, 1, 1),
      over(pairs, 2, 2),
      over(composites, 2, 4),
      over(composites, 3, 3),
    );
  }
  return branch;
}

const [short, long] = [{ float: 0.03 }, { float: 0.06 }];
const TESTS = [
  'n < 2',
  'n >= 2',
  'n == 1',
  '!n',
  'n',
  'n != 0',
  'n < m',
  'n == m',
  'm != true',
  "m == 'a'",
  'm',
];

const coreTrees = treesOf<TreeNode>(
  [
    ...['A', 'B', 'C', 'C'].map((name) => ({ ...core('task')(), name })),
    ...TESTS.map((test) => core('check', test)()),
    ...['1', 'm'].map((value) => core('set', 'n', value)()),
    ...['fail', 'succeed', 'running'].map((type) => core(type)()),
    ...[short, long].map((time) => core('wait', time)()),
  ],
  [
    ...['not', 'mute', 'repeat'].map((type) => core(type)),
    ...['repeat', 'retry'].map((type) => core(type, { int: 2 })),
    ...['timeout', 'cooldown'].map((type) => core(type, long)),
  ],
  [core('while'), core('sequence'), core('random', { int: 0 }, { int: 1 })],
  ['sequence', 'fallback', 'reactiveSequence', 'reactiveFallback', 'parallel', 'race', 'random'].map((type) =>
    core(type),
  ),
).map((root) => createProject('Larger', 'core', [{ id: 'tree' as Id, name: 'Root', root, loose: [] }]));

const languageBranches = (leaves: TreeNode[]) =>
  treesOf<TreeNode>(
    [
      ...leaves,
      ...['A', 'C'].map((name) => ({ ...core('task')(), name })),
      ...[
        'n == 1',
        'n < m',
        '!m',
        "mood == 'a'",
        'mood == m',
        'count > 1',
        '!count',
        'random() < 0.5',
        'now() > 0.1',
        'n.x == 1',
      ].map((test) => core('check', test)()),
      ...[
        ['n', 'm ? 1 : n'],
        ['mood', 'm'],
        ['count', 'n'],
        ['m', 'vec(1, 0)'],
      ].map((args) => core('set', ...args)()),
      ...[['noise'], ['noise', 'n'], ['noise', 'm'], ['alarm']].map((args) => core('on', ...args)()),
      core('send', 'noise', 'm')(),
      core('waitUntil', 'n == 2')(),
      core('fail')(),
      core('wait', short)(),
    ],
    [
      core('not'),
      core('repeat', { int: 2 }),
      core('timeout', long),
      core('forEach', 'n', 'm'),
      core('switch', 'm', true),
    ],
    [
      core('every', long),
      core('switch', 'n', { int: 1 }),
      core('switch', 'mood', 'a', 'b'),
      core('utility', 'n', 'm'),
      core('utility', 'count', '1'),
      core('utility', 'isRunning() ? 3 : 0', 'n ? 2 : count'),
    ],
    ['sequence', 'fallback', 'reactiveSequence', 'reactiveFallback', 'parallel'].map((type) => core(type)),
  );

const languageTrees = fc
  .tuple(
    languageBranches([
      call(),
      call({ int: 2 }),
      call({ key: 'n' }, { key: 'n' }),
      call({ key: 'm' }, { int: 0 }),
    ]),
    languageBranches([
      ...['p == 1', 'p == q', 'own', 'own == p'].map((test) => core('check', test)()),
      core('set', 'own', 'q')(),
      core('set', 'p', '2')(),
    ]),
  )
  .map(([root, inner]) => withSubtree(root, inner));

const XML_PARENTS = [...XML_DECORATORS, 'RateController hz="20"', 'Timeout msec="70"'];
const XML_PAIRS = [...XML_CONTROLS, 'WhileDoElse'];
const XML_COMPOSITES = XML_CONTROLS.filter((tag) => !/Recovery|IfThen/.test(tag));

const version4Trees = treesOf(
  [
    ...XML_LEAVES,
    ...TESTS.map((test) => `<ScriptCondition code="${test.replace('<', '&lt;')}"/>`),
    ...['_skipIf="n == 1"', '_while="m"', '_onHalted="n := 2"'].map((port) => `<A ${port}/>`),
    ...['_successIf="n"', '_onFailure="m := n"', '_skipIf="m"'].map((port) => `<C ${port}/>`),
    '<Sleep msec="60"/>',
    '<Script code="n := 1"/>',
    '<SetBlackboard output_key="m" value="2"/>',
    '<UnsetBlackboard key="m"/>',
    ...['n="1"', 'n="{m}"', '_autoremap="true"'].map((port) => `<SubTree ID="Sub" ${port}/>`),
  ],
  [
    ...XML_PARENTS,
    'RunOnce',
    'RunOnce then_skip="false"',
    ...['RUNNING', 'SKIPPED'].map((status) => `Precondition if="n > 1" else="${status}"`),
    'Sequence _while="n != 2"',
    'Sequence _post="n := 0"',
  ].map(element),
  XML_PAIRS.map(element),
  [
    ...XML_COMPOSITES,
    'SequenceWithMemory',
    'AsyncSequence',
    'AsyncFallback',
    'Parallel',
    'Parallel success_count="1" failure_count="2"',
    'ParallelAll',
  ]
    .map(element)
    .concat((...children) =>
      element('Switch2 variable="{n}" case_1="1" case_2="{m}"')(...[...children, '<B/>'].slice(0, 3)),
    ),
).map((root) =>
  mainOf(root, {
    more: '<BehaviorTree ID="Sub"><Sequence><ScriptCondition code="n == 1"/><C/></Sequence></BehaviorTree>',
  }),
);

const version3Trees = treesOf(
  [...XML_LEAVES, ...['1', '{m}'].map((value) => `<SetBlackboard output_key="n" value="${value}"/>`)],
  [
    ...XML_PARENTS,
    ...['1', '2', '{m}'].map(
      (value) => `BlackboardCheckInt value_A="{n}" value_B="${value}" return_on_mismatch="FAILURE"`,
    ),
  ].map(element),
  XML_PAIRS.map(element),
  [...XML_COMPOSITES, 'SequenceStar', 'Parallel success_threshold="2"'].map(element),
).map((root) => mainOf(root, { version: 3 }));

const beehaveTrees = fc
  .tuple(
    treesOf<Sketch>(
      [
        'A',
        'B',
        'C',
        'C',
        ...['1', 'get_value("m")'].map((value) => set('"n"', value)),
        ...['blackboard_has', 'blackboard_erase'].map((type) => node(type, { key: JSON.stringify('"n"') })),
        ...[0, 1, 3, 4].map((operator) => compare('get_value("n")', operator, '2')),
        compare('get_value("n", 1)', 2, 'get_value("m")'),
      ],
      [
        ...['inverter', 'succeeder', 'failer', 'until_fail'].map((type) => parent(type)),
        parent('repeater', { repetitions: 2 }),
        parent('limiter', { max_count: 2 }),
        ...['time_limiter', 'delayer', 'cooldown'].map((type) => parent(type, { wait_time: 0.05 })),
      ],
      [parent('simple_parallel'), parent('simple_parallel', { delay_mode: true }), parent('sequence')],
      ['', '_reactive', '_random']
        .flatMap((kind) => [`sequence${kind}`, `selector${kind}`])
        .concat('sequence_star')
        .map((type) => parent(type)),
    ),
    fc.constantFrom(1, 2),
  )
  .map(([root, rate]) => projectOf(node('beehave_tree', { tick_rate: rate }, root)));

export const LARGER_TREES = Object.entries({
  core: coreTrees,
  'core with the whole language': languageTrees,
  'BehaviorTree.CPP 4': version4Trees,
  'BehaviorTree.CPP 3': version3Trees,
  beehave: beehaveTrees,
  'beehave 2.8': beehaveTrees.map((project) => inVersion(project, '2.8.3')),
}).map(([name, trees]): [string, fc.Arbitrary<Project>] => [
  name,
  fc.tuple(trees, fc.tuple(fc.nat(60), fc.nat(60))).map(([project, picks]) => finished(project, picks)),
]);
