import fc from 'fast-check';
import type { Argument } from '../../../model/argument.ts';
import { type Id, type Project, type Tree, type TreeNode, createProject } from '../../../model/project.ts';

export const TASK_NAMES = ['A', 'B', 'C', 'D', 'E', '巡回'] as const;
const TREE_NAMES = ['Root', 'First', 'Second'];
const DEEPEST = 4;

type Shape = Omit<TreeNode, 'id' | 'children'> & { readonly children: readonly Shape[] };

const int = fc.integer({ min: 0, max: 3 }).map((value): Argument => ({ int: value }));
const float = fc.constantFrom(0, 0.03, 0.05, 0.25, 1).map((value): Argument => ({ float: value }));
const key = fc.constant<Argument>({ key: 'n' });
const seconds = fc.oneof(float, float, key);
const amount = fc.oneof(int, float, key);
const anyArgument = fc.oneof(amount, fc.constantFrom<Argument>(true, 'a, (b)', { enum: 'Mood.Angry' }));

function shape(
  type: string,
  args: fc.Arbitrary<Argument[]> = fc.constant([]),
  children: fc.Arbitrary<Shape[]> = fc.constant([]),
): fc.Arbitrary<Shape> {
  return fc.tuple(args, children).map(([args, children]) => ({ type, args, children }));
}

function leaf(trees: readonly string[]): fc.Arbitrary<Shape> {
  const task = fc
    .tuple(fc.constantFrom(...TASK_NAMES), fc.array(anyArgument, { maxLength: 2 }))
    .map(([name, args]) => ({ type: 'task', name, args, children: [] }));
  const builtIn = fc.oneof(
    ...['succeed', 'fail', 'running'].map((type) => shape(type)),
    shape('wait', fc.tuple(amount)),
    shape('waitRandom', fc.tuple(seconds, seconds)),
    shape('debugLog', fc.constant(['hello'])),
    shape('check', fc.tuple(fc.constantFrom('flag', 'n < 2', '!flag || n == 1'))),
    shape('set', fc.constantFrom(['flag', '!flag'], ['n', '(n + 1) % 4'])),
  );
  const references = trees.map((name) => fc.constant({ type: 'tree', name, args: [], children: [] }));
  return fc.oneof({ arbitrary: task, weight: 6 }, { arbitrary: builtIn, weight: 2 }, ...references);
}

function parent(child: fc.Arbitrary<Shape>): fc.Arbitrary<Shape> {
  const [one, several] = [fc.tuple(child), fc.array(child, { minLength: 1, maxLength: 3 })];
  const composites = ['sequence', 'fallback', 'reactiveSequence', 'reactiveFallback', 'parallel', 'race'];
  return fc.oneof(
    ...composites.map((type) => shape(type, undefined, several)),
    shape('random', fc.array(amount, { maxLength: 3 }), several).map((node) => ({
      ...node,
      args: node.args.slice(0, node.children.length),
    })),
    shape('while', undefined, fc.tuple(child, child)),
    ...['not', 'mute'].map((type) => shape(type, undefined, one)),
    ...['repeat', 'retry'].map((type) => shape(type, fc.array(amount, { maxLength: 1 }), one)),
    ...['timeout', 'cooldown'].map((type) => shape(type, fc.tuple(seconds), one)),
  );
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
  return { id: `${name}.0` as Id, name, root: identify(root), loose: [] };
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
 * the keys `flag` and `n`. Their ids are those that reading the same trees from a script would give.
 */
export const coreProjects: fc.Arbitrary<Project> = fc.tuple(trees, behaviours).map(([trees, behaviours]) => ({
  ...createProject('Random', 'core', trees),
  blackboard: [
    { key: 'flag', value: false },
    { key: 'n', value: 1 },
  ],
  behaviours,
}));
