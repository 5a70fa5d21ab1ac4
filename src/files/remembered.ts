// A script's ids count its nodes, so an edit made elsewhere shifts them. A file with scenarios, positions
// or folds therefore remembers the scripts' trees as they stood, and those follow their nodes when it is opened.
import { withLayoutIds } from '../model/ids.ts';
import type { Id, Project, Tree } from '../model/project.ts';
import { followRenames, goneId } from '../model/scenario.ts';
import { matchIds } from './match-ids.ts';
import { idsInReadingOrder } from './scripts.ts';

export function followScripts(
  project: Project,
  remembered: readonly Tree[],
  present: readonly Tree[],
): Project {
  if (remembered.length === 0) return project;
  const presentIds = idsInReadingOrder(present);
  const taken = new Set(presentIds);
  const ids = new Map<Id, Id>(
    idsInReadingOrder(remembered).map((id) => [id, taken.has(id) ? goneId(id) : id]),
  );
  idsInReadingOrder(matchIds(remembered, present)).forEach((id, position) =>
    ids.set(id, presentIds[position]!),
  );
  const follow = (id: Id): Id => ids.get(id) ?? id;
  return {
    ...project,
    scenarios: followRenames(project.scenarios, { node: follow }),
    layout: withLayoutIds(project.layout, follow),
  };
}
