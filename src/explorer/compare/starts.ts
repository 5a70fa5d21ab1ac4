// Which trees run in each version, and which of them are each other's counterparts.
import type { RunnableDialect } from '../../engine/driver.ts';
import { Refusal } from '../../model/problem.ts';
import type { Project, Tree } from '../../model/project.ts';
import { rolesOf } from '../../model/world.ts';
import { startingValues } from '../../simulation/simulation.ts';
import type { CompiledTree } from '../compiled-tree.ts';
import { compile, startingTrees, topTrees } from '../exploration.ts';
import { type Pair, both } from './equivalence.ts';

export interface Starts {
  readonly pairs: readonly Pair<CompiledTree>[];
  /** All that runs has a counterpart, in the same team. */
  readonly isWhole: boolean;
}

interface Start {
  /** The character's, or else the tree's. */
  readonly name: string;
  readonly team?: string;
  readonly tree: Tree;
  /** Its character comes first in it, and so gives the starting values. */
  readonly project: Project;
  /** Two starts with one key run alike. */
  readonly key: string;
}

const VERSIONS = ['old', 'new'] as const;

function startsOf(project: Project, dialect: RunnableDialect): Start[] {
  const { world } = project;
  const played = rolesOf(project, dialect).flatMap(({ character, tree }): Start[] => {
    if (!world || !character || !tree) return [];
    const characters = [character, ...world.characters.filter((other) => other !== character)];
    const key = JSON.stringify([tree.name, [...startingValues(project, character.name)]]);
    const { name, team } = character;
    return [{ name, team, tree, key, project: { ...project, world: { ...world, characters } } }];
  });
  return played.length > 0
    ? played
    : startingTrees(project, dialect).map((tree) => ({ name: tree.name, key: tree.name, tree, project }));
}

/** By name, then by tree, and then the last one of each whatever it is. */
function paired(starts: Pair<Start[]>): Pair<Start>[] {
  const [olds, nexts] = both(starts, (each) => new Set(each));
  const pairs: Pair<Start>[] = [];
  const pairBy = (isPair: (old: Start, next: Start) => boolean): void => {
    for (const old of olds) {
      const next = [...nexts].find((one) => isPair(old, one));
      if (next && olds.delete(old) && nexts.delete(next)) pairs.push([old, next]);
    }
  };
  pairBy((old, next) => old.name === next.name);
  pairBy((old, next) => old.tree.name === next.tree.name);
  pairBy(() => olds.size === 1 && nexts.size === 1);
  return pairs;
}

function compiled(pair: Pair<Pick<Start, 'project' | 'tree'>>, dialect: RunnableDialect): Pair<CompiledTree> {
  return both(pair, ({ project, tree }, side) => {
    try {
      return compile(project, dialect, tree);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      throw new Refusal(error.message.replace('The tree', `The ${VERSIONS[side]} version`));
    }
  });
}

/** The trees of both versions that their engine runs unasked, apart from those that are `taken`. */
function selfStarting(
  projects: Pair<Project>,
  dialect: RunnableDialect,
  taken: readonly Tree[],
): Pair<CompiledTree>[] {
  const [olds, nexts] = both(projects, (project) =>
    topTrees(project, dialect)
      .filter((tree) => dialect.startsItself?.(tree) && !taken.includes(tree))
      .map((tree) => ({ project, tree })),
  );
  return olds.flatMap((old) => {
    const next = nexts.find(({ tree }) => tree.name === old.tree.name);
    try {
      return next ? [compiled([old, next], dialect)] : [];
    } catch (error) {
      // One unfinished scene in a folder should not keep the others from a verdict.
      if (error instanceof Refusal) return [];
      throw error;
    }
  });
}

/** Throws a `Refusal` if there is nothing to compare, or if it cannot run. */
export function pairedStarts(
  projects: Pair<Project>,
  dialect: RunnableDialect,
  isEntryChosen: boolean,
): Starts {
  const starts = both(projects, (project) => startsOf(project, dialect));
  const pairs = paired(starts);
  if (pairs.length === 0) throw new Refusal('The versions have no tree to start from in common.');
  const distinct = new Map(pairs.map((pair) => [JSON.stringify(pair.map(({ key }) => key)), pair]));
  const taken = starts.flat().map(({ tree }) => tree);
  return {
    pairs: [
      ...[...distinct.values()].map((pair) => compiled(pair, dialect)),
      ...(isEntryChosen ? [] : selfStarting(projects, dialect, taken)),
    ],
    isWhole:
      starts.every(({ length }) => length === pairs.length) &&
      pairs.every(([old, next]) => old.team === next.team),
  };
}
