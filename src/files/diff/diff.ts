import type { Dialect } from '../../model/dialect.ts';
import { isPositional } from '../../model/ids.ts';
import type { Id, Project, Tree } from '../../model/project.ts';
import type { Change } from './change.ts';
import { type Spelling, type Version, referredNames, survey } from './entries.ts';
import { type Strategy, matchVersions } from './match.ts';
import { projectChanges } from './project-changes.ts';
import { type Renamed, renamedTasksAndKeys, renamedTrees, spellingOf } from './renames.ts';
import { treeChanges } from './tree-changes.ts';
import { matchTrees } from './trees.ts';

export type { Change };

export interface Diff {
  readonly changes: readonly Change[];
  /** From the new id of each node and tree that both versions have, to its old id. */
  readonly pairs: ReadonlyMap<Id, Id>;
}

/** What changed from one version of a project to another, in a person's words. Both must be of the dialect. */
export function diffProjects(before: Project, after: Project, dialect: Dialect): Diff {
  const numbers = new Map<string, number>();
  const asWritten = spellingOf([], dialect);
  const plain = [before, after].map((project) => survey(project, dialect, numbers, asWritten)) as [
    Version,
    Version,
  ];
  const trees = matchTrees(...plain);
  const paired = new Set([...trees].flat());
  const loners = (project: Project, other: Project): Tree[] => {
    const referred = referredNames(other, dialect);
    return project.trees.filter((tree) => !paired.has(tree) && tree.root && !referred.has(tree.name));
  };
  const [gone, come] = [loners(before, after), loners(after, before)];

  function matched(spelling: Spelling, strategy: Strategy): [Version, Version] {
    const old = survey(before, dialect, numbers, spelling, gone);
    const next = survey(after, dialect, numbers, spelling, come);
    matchVersions(old, next, trees, dialect, strategy);
    return [old, next];
  }

  function diffBy(strategy: Strategy): Diff {
    const ofTrees = renamedTrees(trees);
    const first = matched(spellingOf(ofTrees, dialect), strategy);
    const renames: Renamed[] = [...ofTrees, ...renamedTasksAndKeys(...first, dialect)];
    const spelling = spellingOf(renames, dialect);
    const [old, next] = renames.length > ofTrees.length ? matched(spelling, strategy) : first;
    const pairs = new Map(
      [...next.tops, ...next.all].flatMap(({ node, partner }) =>
        partner ? [[node.id, partner.node.id]] : [],
      ),
    );
    const changes = [
      ...treeChanges(old, next, trees, dialect, spelling),
      ...projectChanges(before, after, dialect, pairs, trees, renames),
    ];
    return { changes, pairs };
  }

  // Each way of matching gives a true account. The shortest is the one that a person would give.
  const hasIds = plain.every(({ all }) => all.some(({ node }) => !isPositional(node.id)));
  let best = diffBy(hasIds ? 'ids' : 'content');
  for (const strategy of hasIds ? (['content', 'place'] as const) : (['place'] as const)) {
    if (best.changes.length <= (strategy === 'content' ? 0 : 1)) break;
    const other = diffBy(strategy);
    if (other.changes.length < best.changes.length) best = other;
  }
  const order = new Map(
    [...after.trees, ...before.trees].map(({ name }, at) => [name, at] as const).toReversed(),
  );
  const rank = ({ tree }: Change): number => order.get(tree) ?? Number.MAX_SAFE_INTEGER;
  return { ...best, changes: best.changes.toSorted((first, second) => rank(first) - rank(second)) };
}
