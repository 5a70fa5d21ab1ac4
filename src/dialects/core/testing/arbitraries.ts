import fc from 'fast-check';
import type { Argument, ArgumentKind } from '../../../model/argument.ts';
import type { NodeType, Parameter } from '../../../model/node-type.ts';
import { type Id, type Project, type Tree, type TreeNode, createProject } from '../../../model/project.ts';
import { coreNodes } from '../node-set.ts';

export const TASK_NAMES = ['A', 'B', 'C', 'D', 'E', '巡回'] as const;
const TREE_NAMES = ['Root', 'First', 'Second'];
const DEEPEST = 4;

type Shape = Omit<TreeNode, 'id' | 'children'> & { readonly children: readonly Shape[] };

const int = fc.integer({ min: 0, max: 3 }).map((value): Argument => ({ int: value }));
const float = fc.constantFrom(0, 0.03, 0.05, 0.25, 1).map((value): Argument => ({ float: value }));
const key = fc.constant<Argument>({ key: 'n' });
const anyArgument = fc.oneof(
  int,
  float,
  key,
  fc.constantFrom<Argument>(true, 'a, (b)', { enum: 'Mood.Angry' }),
);

const NUMERIC: Partial<Record<ArgumentKind, fc.Arbitrary<Argument>>> = { int, float, key };

/** Expressions must use the projects' keys, and keep `n` a small number. */
const EXPRESSIONS: Readonly<Record<string, readonly Argument[][]>> = {
  check: [['flag'], ['n < 2'], ['!flag || n == 1']],
  set: [
    ['flag', '!flag'],
    ['n', '(n + 1) % 4'],
    ['n', 'min(round(distance(vec(n, 0), vec(0, 1))), 3)'],
  ],
  waitUntil: [['flag'], ['n > 1']],
  forEach: [['n', 'items']],
  on: [['noise'], ['noise', 'heard']],
  send: [['noise'], ['noise', 'n']],
};

const CASES: readonly Argument[] = [{ int: 1 }, { float: 0 }, { int: 2 }];
const score = fc.constantFrom<Argument>('1', 'n', '2 - n', 'flag ? 3 : 0', 'isRunning() ? 2 : 1');

/** Three are enough for any number of children that a shape can have. */
const BY_CHILD: Readonly<Record<string, fc.Arbitrary<Argument[]>>> = {
  switch: fc.shuffledSubarray([...CASES], { minLength: 2 }).map((cases) => ['n', ...cases]),
  utility: fc.array(score, { minLength: 3, maxLength: 3 }),
};

/** The last tree hides both of the agent's keys. */
const SCOPED = {
  parameters: [{ name: 'n', kind: 'int', default: { int: 2 } }],
  locals: [{ key: 'flag', value: true }],
} as const;

function argumentFor({ name, kinds, initial }: Parameter): fc.Arbitrary<Argument> {
  if (kinds[0] !== 'string') return fc.oneof(...kinds.flatMap((kind) => NUMERIC[kind] ?? []));
  // In Godot a button must be in the input map, and every project's has this one.
  return fc.constant(name === 'button' ? 'ui_accept' : initial);
}

function argumentsFor({ type, parameters, rest }: NodeType): fc.Arbitrary<Argument[]> {
  if (EXPRESSIONS[type]) return fc.constantFrom(...EXPRESSIONS[type]);
  if (BY_CHILD[type]) return BY_CHILD[type];
  if (rest) return fc.array(argumentFor(rest), { maxLength: 3 });
  const all = fc.tuple(...parameters.map(argumentFor));
  const required = parameters.filter(({ whenAbsent }) => !whenAbsent).length;
  return fc.oneof(
    all,
    all.map((args) => args.slice(0, required)),
  );
}

function shape(type: NodeType, child?: fc.Arbitrary<Shape>): fc.Arbitrary<Shape> {
  const { min, max } = type.children;
  const children = child ? fc.array(child, { minLength: min, maxLength: Math.min(max, 3) }) : fc.constant([]);
  return fc.tuple(argumentsFor(type), children).map(([args, children]) => ({
    type: type.type,
    args: type.rest?.perChild ? args.slice(0, type.parameters.length + children.length) : args,
    children,
  }));
}

const TYPES = [...coreNodes.nodeTypes.values()];
const LEAVES = TYPES.filter(({ role }) => role === 'action' || role === 'condition');

/** Each palette group is as likely as another, so that the many input nodes do not crowd out the rest. */
const builtIn = fc.oneof(
  ...[...new Set(LEAVES.map(({ group }) => group))].map((group) =>
    fc.oneof(...LEAVES.filter((type) => type.group === group).map((type) => shape(type))),
  ),
);

function leaf(trees: readonly string[]): fc.Arbitrary<Shape> {
  const task = fc
    .tuple(fc.constantFrom(...TASK_NAMES), fc.array(anyArgument, { maxLength: 2 }))
    .map(([name, args]) => ({ type: 'task', name, args, children: [] }));
  const references = trees.map((name) =>
    fc
      .array(fc.oneof(int, key), { maxLength: name === TREE_NAMES.at(-1) ? 1 : 0 })
      .map((args) => ({ type: 'tree', name, args, children: [] })),
  );
  return fc.oneof({ arbitrary: task, weight: 6 }, { arbitrary: builtIn, weight: 2 }, ...references);
}

function parent(child: fc.Arbitrary<Shape>): fc.Arbitrary<Shape> {
  return fc.oneof(...TYPES.filter(({ children }) => children.max > 0).map((type) => shape(type, child)));
}

function branch(trees: readonly string[]): fc.Arbitrary<Shape> {
  let below = leaf(trees);
  for (let level = 1; level < DEEPEST; level++) {
    below = fc.oneof(leaf(trees), { arbitrary: parent(below), weight: level + 1 });
  }
  return below;
}

function treeOf(name: string, root: Shape): Tree {
  let position = 0;
  const identify = (node: Shape): TreeNode => ({
    id: `${name}.${++position}` as Id,
    ...node,
    children: node.children.map(identify),
  });
  return {
    id: `${name}.0` as Id,
    name,
    ...(name === TREE_NAMES.at(-1) && SCOPED),
    root: identify(root),
    loose: [],
  };
}

/** A tree refers only to later ones, so there are no cycles. */
const trees = fc.oneof(
  ...TREE_NAMES.map((_, last) => {
    const names = TREE_NAMES.slice(0, last + 1);
    return fc.tuple(
      ...names.map((name, at) => branch(names.slice(at + 1)).map((root) => treeOf(name, root))),
    );
  }),
);

const results = fc.string({ unit: fc.constantFrom('R', 'R', 'S', 'F'), minLength: 1, maxLength: 5 });
const behaviours = fc.tuple(
  ...TASK_NAMES.map((task) => results.map((results) => ({ task, kind: 'pattern' as const, results }))),
);

/**
 * Core projects with no errors, whose runs raise no faults: up to three trees, a stub for each task, and
 * the keys `flag`, `n` and `items`. Their ids are those that reading the same trees from a script would give.
 */
export const coreProjects: fc.Arbitrary<Project> = fc.tuple(trees, behaviours).map(([trees, behaviours]) => ({
  ...createProject('Random', 'core', trees),
  blackboard: [
    { key: 'flag', value: false },
    { key: 'n', value: 1 },
    { key: 'items', value: [3, 0] },
  ],
  behaviours,
}));
