import type { Dialect } from './dialect.ts';
import { isSameData } from './header.ts';
import { keyUses } from './keys.ts';
import type { Project } from './project.ts';
import { type Rename, withHiding } from './rename.ts';

/** For each key or thing, by name: a fingerprint that a rename leaves unchanged. */
type Traits = ReadonlyMap<string, unknown>;

function keysOf(project: Project, dialect: Dialect): Traits {
  const traits = new Map<string, unknown[]>();
  const add = (key: string, trait: unknown): unknown => traits.set(key, [...(traits.get(key) ?? []), trait]);
  [project, ...(project.world?.characters ?? [])].forEach(({ blackboard }, owner) =>
    blackboard.forEach(({ key, value }, position) => add(key, [owner, position, value])),
  );
  for (const [key, uses] of keyUses(project, dialect))
    add(
      key,
      uses.map(({ located, access }) => [located.node.id, access]),
    );
  return traits;
}

function thingsOf({ world }: Project): Traits {
  return new Map(
    (['characters', 'waypoints'] as const).flatMap(
      (list) => world?.[list].map(({ name, at }, position) => [name, [list, position, at]] as const) ?? [],
    ),
  );
}

function paired(kind: Rename['kind'], before: Traits, after: Traits): Rename[] {
  const added = [...after].filter(([name]) => !before.has(name));
  return [...before].flatMap(([from, traits]) => {
    const twins = after.has(from) ? [] : added.filter(([, others]) => isSameData(traits, others));
    return twins.length === 1 ? [{ kind, from, to: twins[0]![0] }] : [];
  });
}

/** The renames in a change that was made elsewhere: a name has gone, and a new one is in all of its places. */
export function findRenames(before: Project, after: Project, dialect: Dialect): Rename[] {
  return [
    ...paired('key', keysOf(before, dialect), keysOf(after, dialect)).map((rename) =>
      withHiding(before, rename),
    ),
    ...paired('thing', thingsOf(before), thingsOf(after)),
  ];
}
