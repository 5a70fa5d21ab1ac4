import type { Dialect } from '../../model/dialect.ts';
import { isPositional } from '../../model/ids.ts';
import type { Id, Project, Tree } from '../../model/project.ts';
import type { Change } from './change.ts';
import { type Spelling, type Version, referredNames, survey } from './entries.ts';
import { type Strategy, matchVersions } from './match.ts';
import { projectChanges } from './project-changes.ts';
import { renamedTasksAndKeys, renamedTrees, spellingOf } from './renames.ts';
import { treeChanges } from './tree-changes.ts';
import { matchTrees } from './trees.ts';

export type { Change };

export interface Diff {
  readonly changes: readonly Change[];
  /** From the new id of each node and tree that both versions have, to its old id. */
  readonly pairs: ReadonlyMap<Id, Id>;
}

type Versions = readonly [Version, Version];

/** Where more has changed, places say little. */
const FEW_CHANGES = 50;

/** What changed from one version of a project to another, in a person's words. Both must be of the dialect. */
export function diffProjects(before: Project, after: Project, dialect: Dialect): Diff {
  const numbers = new Map<string, number>();
  const asWritten = spellingOf([], dialect);
  const plain: Versions = [
    survey(before, dialect, numbers, asWritten),
    survey(after, dialect, numbers, asWritten),
  ];
  const trees = matchTrees(...plain);
  const paired = new Set([...trees].flat());
  const loners = (project: Project, other: Project): Tree[] => {
    const referred = referredNames(other, dialect);
    return project.trees.filter((tree) => !paired.has(tree) && tree.root && !referred.has(tree.name));
  };
  const [gone, come] = [loners(before, after), loners(after, before)];

  const surveyed = (spelling: Spelling): Versions => [
    survey(before, dialect, numbers, spelling, gone),
    survey(after, dialect, numbers, spelling, come),
  ];
  const ofTrees = renamedTrees(trees);
  const first =
    ofTrees.length + gone.length + come.length > 0 ? surveyed(spellingOf(ofTrees, dialect)) : plain;

  function diffBy(strategy: Strategy): Diff {
    matchVersions(...first, trees, dialect, strategy);
    const renames = [...ofTrees, ...renamedTasksAndKeys(...first, dialect)];
    const spelling = spellingOf(renames, dialect);
    const [old, next] = renames.length > ofTrees.length ? surveyed(spelling) : first;
    if (old !== first[0]) matchVersions(old, next, trees, dialect, strategy);
    const pairs = new Map(
      [...next.tops, ...next.all].flatMap(({ node, partner }) =>
        partner ? [[node.id, partner.node.id]] : [],
      ),
    );
    const changes = [
      ...projectChanges(before, after, dialect, pairs, trees, renames),
      ...treeChanges(old, next, trees, dialect, spelling),
    ];
    return { changes, pairs };
  }

  // Each way of matching gives a true account. The shortest is the one that a person would give.
  const hasIds = plain.every(({ all }) => all.some(({ node }) => !isPositional(node.id)));
  let best = diffBy(hasIds ? 'ids' : 'content');
  const consider = (other: Diff): void => {
    if (other.changes.length < best.changes.length) best = other;
  };
  if (hasIds && best.changes.length > 0) consider(diffBy('content'));
  if (best.changes.length > 1 && best.changes.length <= FEW_CHANGES) consider(diffBy('place'));
  const order = new Map(
    [...after.trees, ...before.trees].map(({ name }, at) => [name, at] as const).toReversed(),
  );
  const rank = ({ tree }: Change): number => order.get(tree) ?? Number.MAX_SAFE_INTEGER;
  return { ...best, changes: best.changes.toSorted((first, second) => rank(first) - rank(second)) };
}
