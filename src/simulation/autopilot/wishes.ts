// The results that would lead a run to one node. They are only a guess: the engine decides what they bring about.
import { type Instance, pathTo } from '../../engine/outline.ts';
import { advanceRandom, randomAt } from '../../engine/random.ts';

/** Uses of a condition that have the same question share its answer. */
export function questionOf({ node, args }: Instance): string {
  const ports = node.ports?.filter(({ name }) => !name.startsWith('_')) ?? [];
  return JSON.stringify([node.name ?? node.type, args, ports]);
}

/** What an earlier child must give for its parent to go on to the one at this position, if the parent's type says. */
function resultBefore({ type }: Instance, earlier: number, position: number): boolean | undefined {
  if (type.logic) return type.logic === 'and';
  const role = type.childRoles?.[position];
  if (earlier > 0 || !role) return undefined;
  return role === 'else' || role === 'recover' ? false : role === 'then' || role === 'do' || undefined;
}

/**
 * By node index, whether the node had better succeed. The same seed gives the same wishes.
 * Each failed try at the aim adds more chance, since decorators and loops can turn any result round.
 */
export function wishesFor(
  questions: readonly string[],
  aim: Instance,
  seed: number,
  tries: number,
): Map<number, boolean> {
  const random = (): number => randomAt((seed = advanceRandom(seed)));
  const noise = tries === 0 ? 0 : [0, 0.1, 0.3][Math.floor(random() * 3)]!;
  const wishes = new Map<number, boolean>();
  const needs = new Map<string, boolean>();
  const optional: number[] = [];

  function wish(instance: Instance, wanted: boolean, isNeeded: boolean): void {
    const { index, type, children } = instance;
    const succeeds = random() < noise ? !wanted : wanted;
    wishes.set(index, succeeds);
    if (children.length === 0 && isNeeded) needs.set(questions[index]!, succeeds);
    else if (children.length === 0) optional.push(index);
    const needsAll = children.length === 1 || type.logic === (succeeds ? 'and' : 'or');
    for (const child of children)
      wish(child, type.logic === 'not' ? !succeeds : succeeds, isNeeded && needsAll);
  }

  const path = pathTo(aim);
  for (const [depth, parent] of path.slice(0, -1).entries()) {
    const position = parent.children.indexOf(path[depth + 1]!);
    wishes.set(parent.index, tries === 0 || random() < 0.5);
    parent.children.forEach((child, at) => {
      const result = at < position ? resultBefore(parent, at, position) : undefined;
      if (result !== undefined) wish(child, result, true);
      // A later branch that is running must end first, and a loop does that only on a failure.
      else if (at !== position) wish(child, random() < (parent.type.logic ? 0.4 : 0.7), false);
    });
  }
  for (const index of optional) wishes.set(index, needs.get(questions[index]!) ?? wishes.get(index)!);
  return wishes;
}
