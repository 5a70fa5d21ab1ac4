// A script's ids count its nodes, so an edit made elsewhere shifts them. A file with scenarios therefore
// remembers the scripts' trees as they stood, and its scenarios follow their nodes when it is opened.
import { matchIds } from '../match-ids.ts';
import type { Id, Tree } from '../project.ts';
import { type Scenario, followRenames, goneId } from '../scenario.ts';
import { idsInReadingOrder } from '../scripts.ts';

export function followScripts(
  scenarios: readonly Scenario[],
  remembered: readonly Tree[],
  present: readonly Tree[],
): readonly Scenario[] {
  if (remembered.length === 0) return scenarios;
  const presentIds = idsInReadingOrder(present);
  const taken = new Set(presentIds);
  const ids = new Map<Id, Id>(
    idsInReadingOrder(remembered).map((id) => [id, taken.has(id) ? goneId(id) : id]),
  );
  idsInReadingOrder(matchIds(remembered, present)).forEach((id, position) =>
    ids.set(id, presentIds[position]!),
  );
  return followRenames(scenarios, { node: (id) => ids.get(id) ?? id });
}
