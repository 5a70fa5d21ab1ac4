import type { Dialect } from './dialect.ts';
import { patched, updateTree } from './edits/update.ts';
import { withFixes } from './fixes.ts';
import { RUN_LIMITS, formatCount } from './limits.ts';
import { entryTree, isDefaultEntry, locate, nodesOf, treeById, treeNamed } from './lookup.ts';
import { memoByIdentity } from './memo.ts';
import { type NodeSet, roleOf, titleOf, typeWithRole } from './node-type.ts';
import type { Problem } from './problem.ts';
import type { Id, Project, Tree } from './project.ts';
import { analyseReferences, reachableTrees } from './references.ts';
import { argumentFaults, nodeFaults, signatureOfTree, treeKeyFaults } from './validate-node.ts';
import { liveMatches } from './validate-search.ts';
import { rolesOf } from './world.ts';

function error(code: string, message: string, tree?: Tree, node?: Id): Problem {
  return { severity: 'error', code, message, tree: tree?.id, node };
}

function asWarning(problem: Problem, advice: string): Problem {
  return { ...problem, severity: 'warning', message: `${problem.message} ${advice}` };
}

const namesByLowerCase = memoByIdentity(
  (trees: readonly Tree[]) => new Map(trees.map(({ name }) => [name.toLowerCase(), name])),
);

function describeMissingTree(project: Project, name: string): string {
  const near = namesByLowerCase(project.trees).get(name.toLowerCase());
  const hint = near ? ` Names are case-sensitive: write "${near}".` : '';
  return `There is no tree named "${name}".${hint}`;
}

/** A tree's faulty nodes, and its references, whose soundness depends on the other trees. */
const suspectsIn = memoByIdentity((dialect: NodeSet) =>
  liveMatches((node) => roleOf(node, dialect) === 'reference' || nodeFaults(node, dialect).length > 0),
);

function treeErrors(project: Project, tree: Tree, dialect: NodeSet): Problem[] {
  const errors = treeKeyFaults(tree).map((fault) =>
    error('bad-tree-key', `Tree "${tree.name}": ${fault}`, tree),
  );
  if (!tree.root || tree.root.disabled) {
    const cause = tree.root
      ? 'has nothing to run: its top node is disabled'
      : 'is empty: it needs a first node';
    errors.push(error('empty-tree', `Tree "${tree.name}" ${cause}.`, tree));
  }
  for (const { node } of suspectsIn(dialect)(tree)) {
    for (const { code, message } of nodeFaults(node, dialect))
      errors.push(error(code, message, tree, node.id));
    if (!node.name || roleOf(node, dialect) !== 'reference') continue;
    const target = treeNamed(project, node.name);
    if (target) {
      if (!dialect.nodeTypes.get(node.type)!.rest) continue;
      for (const { message } of argumentFaults(node, signatureOfTree(target), titleOf(node, dialect)))
        errors.push(error('bad-parameter', message, tree, node.id));
    } else {
      errors.push(error('unknown-tree', describeMissingTree(project, node.name), tree, node.id));
    }
  }
  return errors;
}

function duplicateNames(project: Project, dialect: NodeSet): Problem[] {
  const seen = new Set<string>();
  return project.trees.flatMap((tree) => {
    const name = isDefaultEntry(tree.name, dialect) ? dialect.defaultEntry : tree.name;
    const repeated = seen.has(name);
    seen.add(name);
    return repeated ? [error('duplicate-tree', `Tree "${tree.name}" is defined more than once.`, tree)] : [];
  });
}

function referenceErrors(project: Project, dialect: NodeSet): Problem[] {
  const { cycles, expanded } = analyseReferences(project, dialect);
  const errors = cycles.map(({ tree, node, names }) =>
    error('cycle', `A tree cannot run itself: ${names.join(' → ')}.`, tree, node.id),
  );
  for (const [tree, { nodes, depth }] of expanded) {
    if (nodes <= RUN_LIMITS.nodes && depth <= RUN_LIMITS.nesting) continue;
    const excess =
      nodes > RUN_LIMITS.nodes ? `${formatCount(RUN_LIMITS.nodes)} nodes` : `${RUN_LIMITS.nesting} levels`;
    const message = `With its references expanded, tree "${tree.name}" passes the limit of ${excess}.`;
    // Every tree that runs this one is too large as well; the innermost says it all.
    return [...errors, error('too-large', message, tree)];
  }
  return errors;
}

function castErrors(project: Project, dialect: NodeSet): Problem[] {
  if (!project.world) return [];
  const { expanded } = analyseReferences(project, dialect);
  const sizes = rolesOf(project, dialect).map(({ tree }) => (tree && expanded.get(tree)?.nodes) ?? 0);
  if (sizes.length < 2 || sizes.reduce((sum, size) => sum + size) <= RUN_LIMITS.nodes) return [];
  return [
    error(
      'too-large',
      `Together, the characters' trees pass the limit of ${formatCount(RUN_LIMITS.nodes)} nodes.`,
    ),
  ];
}

function entryErrors(project: Project, dialect: NodeSet): Problem[] {
  const roles = rolesOf(project, dialect);
  if (roles[0]?.character) {
    const lost = roles.flatMap(({ character, tree }) => (tree ? [] : [character!]));
    return lost.map(({ name, tree }) =>
      error('unknown-character-tree', `${name} has no tree to run. ${describeMissingTree(project, tree!)}`),
    );
  }
  if (entryTree(project, dialect)) return [];
  if (dialect.openEnded && project.entry === undefined) {
    const advice =
      project.trees.length > 0 ? 'Choose one before you run.' : 'Open the files that hold the trees too.';
    return [asWarning(error('no-entry', 'No tree is named to start from.'), advice)];
  }
  return [error('no-entry', describeMissingEntry(project.entry, dialect))];
}

export function describeMissingEntry(name: string | undefined, dialect: NodeSet): string {
  return `There is no tree named "${name ?? dialect.defaultEntry}" to start from.`;
}

/** Only a JSON file can give them to a dialect whose references take no arguments. */
function foreignTreeKeys({ trees }: Project, dialect: NodeSet): Problem[] {
  if (typeWithRole(dialect, 'reference').rest) return [];
  const strip = (tree: Tree): Tree => patched<Tree>(tree, { parameters: undefined, locals: undefined });
  return trees
    .filter(({ parameters, locals }) => parameters ?? locals)
    .map((tree) => ({
      ...error(
        'bad-tree-key',
        `Tree "${tree.name}" has parameters or locals, which only core trees can have.`,
        tree,
      ),
      fix: { label: 'Remove them', apply: (project) => updateTree(project, tree.id, strip) },
    }));
}

/** Every error that follows from the node types and the references, tree by tree in reading order. */
export function findErrors(project: Project, dialect: NodeSet): Problem[] {
  const errors = findTreeErrors(project, dialect).map((problem) =>
    dialect.openEnded && problem.code === 'unknown-tree'
      ? {
          ...asWarning(problem, 'It runs as a stub until its file is opened too.'),
          cause: nodesOf(treeById(project, problem.tree)!).get(problem.node!)!.node.name,
        }
      : problem,
  );
  return [...errors, ...foreignTreeKeys(project, dialect), ...entryErrors(project, dialect)];
}

/** Those that hold whichever tree is run. */
export function findTreeErrors(project: Project, dialect: NodeSet): Problem[] {
  return [
    ...project.trees.flatMap((tree) => treeErrors(project, tree, dialect)),
    ...duplicateNames(project, dialect),
    ...referenceErrors(project, dialect),
  ];
}

function withEntryChoices(problem: Problem, { trees }: Project): Problem {
  if (problem.code !== 'no-entry' || problem.severity === 'error' || trees.length === 0) return problem;
  return {
    ...problem,
    message: `${problem.message} There are: ${trees.map(({ name }) => name).join(', ')}.`,
  };
}

/** All of a project's problems, errors first, with their fixes. Games use `findTreeErrors`, so their bundle holds no fixes. */
export function validate(project: Project, dialect: Dialect): Problem[] {
  const errors = [
    ...withFixes(findErrors(project, dialect), project, dialect).map((problem) =>
      withEntryChoices(problem, project),
    ),
    ...castErrors(project, dialect),
  ];
  const found = dialect.checks.flatMap((check) => check(project));
  const isError = ({ severity }: Problem): boolean => severity === 'error';
  return [...errors, ...found.filter(isError), ...found.filter((problem) => !isError(problem))];
}

/** Whether a problem bears on a run of these trees. */
export function affectsRun(trees: Iterable<Tree>): (problem: Problem) => boolean {
  const reached = new Set([...trees].map(({ id }) => id));
  return ({ code, tree }) =>
    tree === undefined || reached.has(tree) || code === 'duplicate-tree' || code === 'too-large';
}

/** The errors that stop a run, and the lack of an entry. An unfinished tree that the run never reaches is not among them, nor a missing one that has a stub. */
export function runBlockers(project: Project, dialect: NodeSet, problems: readonly Problem[]): Problem[] {
  const starts = rolesOf(project, dialect).flatMap(({ tree }) => tree ?? []);
  const isReached = affectsRun(reachableTrees(project, starts, dialect));
  const isStubbed = ({ code, node }: Problem): boolean => {
    const name = code === 'unknown-tree' && locate(project, node!)?.node.name;
    return project.behaviours.some(({ task }) => task === name);
  };
  return problems.filter(
    (problem) =>
      problem.code === 'no-entry' ||
      ((problem.blocksRun ?? problem.severity === 'error') && isReached(problem) && !isStubbed(problem)),
  );
}

/** Without these errors a tree has an outline. */
const SHAPELESS = new Set(['cycle', 'duplicate-tree', 'empty-tree', 'too-large', 'unknown-type']);

/** The errors that keep a run of these trees from being shown. Another engine may well run trees that have others. */
export function shapeFaults(
  project: Project,
  starts: readonly Tree[],
  dialect: NodeSet,
  errors = findTreeErrors(project, dialect),
): Problem[] {
  const isReached = affectsRun(reachableTrees(project, starts, dialect));
  return errors.filter((problem) => SHAPELESS.has(problem.code) && isReached(problem));
}
