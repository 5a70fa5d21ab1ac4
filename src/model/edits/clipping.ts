import type { Dialect } from '../dialect.ts';
import { derivedIds, freshId } from '../ids.ts';
import { treeKeys } from '../key-types.ts';
import { keyUses } from '../keys.ts';
import { treeNamed } from '../lookup.ts';
import type { Claim, FileKind } from '../manifest.ts';
import type { NodeSet } from '../node-type.ts';
import { InputError, Refusal } from '../problem.ts';
import { type Id, type Note, type Project, type Tree, type TreeNode, createProject } from '../project.ts';
import { reachableTrees } from '../references.ts';
import { projectTasks } from '../tasks.ts';
import type { TextFile } from '../text-file.ts';
import { withLayout } from './layout.ts';
import { pruneOwnStubs, withCopiedStubs } from './own-stubs.ts';
import { referredNames, withPastedTrees } from './pasted-trees.ts';
import type { Placement } from './placement.ts';
import { copyBranch } from './reshape.ts';
import { createReference, insertBranches, topBranches } from './structure.ts';
import { branchesOf, copyTree } from './trees.ts';
import { mustLocate } from './update.ts';
import { type Weight, childWeights, weightsOf } from './weights.ts';

/** How far a pasted note moves off one that is in its place. */
const NOTE_STEP = 24;

/** In a clipping, a node whose id starts with this only holds the weight of its one child, and is not pasted. */
const WEIGHT_HOLDER = 'weight-of-';

const holdsWeight = ({ id, children }: TreeNode): boolean =>
  id.startsWith(WEIGHT_HOLDER) && children.length === 1;

function holding(branch: TreeNode, weight: Weight | undefined, dialect: NodeSet): TreeNode {
  if (!weight) return branch;
  const { type, value } = weight;
  const args = [...dialect.nodeTypes.get(type)!.parameters.map(() => ''), value];
  return { id: (WEIGHT_HOLDER + branch.id) as Id, type, args, children: [branch] };
}

function topNodesOf({ trees: [first] }: Project): readonly TreeNode[] {
  return first?.root ? [first.root] : (first?.loose ?? []);
}

function copiedBranches(clipping: Project): TreeNode[] {
  return topNodesOf(clipping).map((node) => (holdsWeight(node) ? node.children[0]! : node));
}

/**
 * Copied branches are a project of their own, so that they travel as ordinary JSON and are read with the
 * same checks. They lie loose in its first tree; the other trees and the declarations are what they need.
 * `ids` may name notes too.
 */
export function clipBranches(project: Project, dialect: NodeSet, ids: readonly Id[]): Project {
  const loose = topBranches(project, ids);
  const needed = reachableTrees(
    project,
    [...referredNames(loose, dialect)].flatMap((name) => treeNamed(project, name) ?? []),
    dialect,
  );
  const weights = weightsOf(project, dialect, loose);
  const copies = loose.map((branch) => holding(copyBranch(branch), weights.get(branch.id), dialect));
  const holder: Tree = { id: freshId(), name: '', root: null, loose: copies };
  const clipping = createProject('Copied nodes', project.dialect, [
    holder,
    ...[...needed].map((tree) => ({ ...tree, loose: [] })),
  ]);
  const tasks = new Set(projectTasks(clipping, dialect).map(({ name }) => name));
  const keys = keyUses({ ...clipping, blackboard: project.blackboard }, dialect);
  const notes = project.layout.notes.filter(({ id }) => ids.includes(id));
  const declared = {
    ...withLayout(clipping, { notes: notes.map((note) => ({ ...note, tree: holder.id })) }),
    tasks: project.tasks.filter(({ name }) => tasks.has(name)),
    behaviours: project.behaviours.filter(({ task, node }) => !node && tasks.has(task)),
    blackboard: project.blackboard.filter(({ key }) => keys.has(key)),
  };
  const roots = [...needed].flatMap(({ root }) => root ?? []);
  return withCopiedStubs(declared, [...loose, ...roots], [...copiedBranches(clipping), ...roots], project);
}

/** Branches that need nothing else, as a clipping. */
export function clipLoose(loose: readonly TreeNode[], dialect: NodeSet): Project {
  return createProject('Copied nodes', dialect.id, [{ id: freshId(), name: '', root: null, loose }]);
}

/**
 * Script text as a clipping: its definitions or, for lines cut out of a tree, those lines as loose branches.
 * Undefined for text that is in none of the dialect's formats.
 */
export function clipScript(file: TextFile, dialect: Dialect): Project | undefined {
  // Pasted text has no name, so each format judges it as one of its own files.
  const claimOf = ({ claim, extensions }: FileKind): Claim => claim({ ...file, name: extensions[0]! });
  const format = dialect.formats.find((candidate) => claimOf(candidate) !== 'no');
  const wrapped = format?.language.wrapFragment(file.text);
  if (!format || (wrapped === undefined && claimOf(format) !== 'sure')) return undefined;
  if (wrapped === undefined)
    return createProject(file.name, dialect.id, format.read(file, derivedIds()).trees);
  try {
    const root = format.read({ ...file, text: wrapped }, derivedIds()).trees[0]?.root;
    const weights = root && childWeights(root, dialect);
    const loose = root?.children.map((child) => holding(child, weights?.get(child.id), dialect)) ?? [];
    return clipLoose(loose, dialect);
  } catch (error) {
    // The wrapper's lines would make the line number wrong.
    throw error instanceof InputError ? new InputError(error.code, error.message) : error;
  }
}

/** The nodes of a tree with parameters or locals need those, so the whole tree is pasted, with a reference to it. */
export function withOwnKeysKept(clipping: Project, dialect: NodeSet): Project {
  const [first] = clipping.trees;
  if (!first || treeKeys(first).size === 0) return clipping;
  return {
    ...clipping,
    trees: [...clipLoose([createReference(dialect, first)], dialect).trees, ...clipping.trees],
  };
}

/** What pasting a clipping, or any whole project, puts on the canvas. Each call gives new ids. */
export function branchesToPaste(clipping: Project): TreeNode[] {
  return copiedBranches(clipping).map(copyBranch);
}

/** The notes that come with `branchesToPaste`. Each call gives new ids. */
export function notesToPaste({ trees: [first], layout }: Project): Note[] {
  return layout.notes.filter(({ tree }) => tree === first?.id).map((note) => ({ ...note, id: freshId() }));
}

function withPastedNotes(project: Project, pasted: readonly Note[], placement: Placement): Project {
  if (pasted.length === 0) return project;
  const tree =
    'tree' in placement
      ? placement.tree
      : mustLocate(project, 'parent' in placement ? placement.parent : placement.node).tree.id;
  const { notes } = project.layout;
  const taken = new Set(notes.filter((note) => note.tree === tree).map(({ at }) => `${at.x} ${at.y}`));
  const placed = pasted.map((note) => {
    let { x, y } = note.at;
    for (let tries = taken.size; tries > 0 && taken.has(`${x} ${y}`); tries--)
      [x, y] = [x + NOTE_STEP, y + NOTE_STEP];
    return { ...note, tree, at: { x, y } };
  });
  return withLayout(project, { notes: [...notes, ...placed] });
}

/**
 * Adds the branches, with whatever they need that the project lacks. What the project has is never replaced.
 * The notes go to the tree of `placement`.
 */
export function pasteBranches(
  project: Project,
  dialect: NodeSet,
  clipping: Project,
  branches: readonly TreeNode[],
  placement: Placement,
  notes: readonly Note[] = notesToPaste(clipping),
): Project {
  if (branches.length === 0) return withPastedNotes(project, notes, placement);
  if (clipping.dialect !== project.dialect) {
    throw new Refusal(
      `Those nodes are of the ${clipping.dialect} dialect, and this project is ${project.dialect}.`,
    );
  }
  const known = new Set(projectTasks(project, dialect).map(({ name }) => name));
  const joined = <Item>(own: readonly Item[], added: readonly Item[]): readonly Item[] =>
    added.length > 0 ? [...own, ...added] : own;
  const declared: Project = {
    ...project,
    tasks: joined(
      project.tasks,
      clipping.tasks.filter(({ name }) => !known.has(name)),
    ),
    behaviours: joined(
      project.behaviours,
      clipping.behaviours.filter(
        ({ task, node }) => !node && !known.has(task) && !project.behaviours.some((own) => own.task === task),
      ),
    ),
    blackboard: joined(
      project.blackboard,
      clipping.blackboard.filter(({ key }) => !project.blackboard.some((own) => own.key === key)),
    ),
  };
  const trees = clipping.trees.slice(1).map(copyTree);
  const brought = withPastedTrees(declared, dialect, trees, branches);
  const weights = topNodesOf(clipping).flatMap((node, position) =>
    [...(holdsWeight(node) ? childWeights(node, dialect).values() : [])].map(
      (weight) => [branches[position]!.id, weight] as const,
    ),
  );
  const inserted = insertBranches(brought.project, dialect, brought.branches, placement, new Map(weights));
  const originals = [...copiedBranches(clipping), ...clipping.trees.slice(1).flatMap(branchesOf)];
  const stubbed = withCopiedStubs(inserted, originals, [...branches, ...trees.flatMap(branchesOf)], clipping);
  // A tree that the project already had was not added.
  return withPastedNotes(stubbed === inserted ? inserted : pruneOwnStubs(stubbed), notes, placement);
}
