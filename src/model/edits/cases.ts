// The cases that new children of a switch start with.
import { type Argument, INT_RANGE, kindOf, valueOf } from '../argument.ts';
import { unusedName } from '../ids.ts';
import type { KeyDeclaration } from '../project.ts';

/** One like the others or, if there are none, like the values of the key that is switched on. */
function freshCase(taken: readonly Argument[], key: KeyDeclaration | undefined): Argument {
  const values = taken.map(valueOf);
  const sample = values.at(-1) ?? key?.value;
  const isBool = typeof sample === 'boolean' || key?.type === 'bool';
  const free = (key?.oneOf ?? (isBool ? [true, false] : [])).find((one) => !values.includes(one));
  if (free !== undefined) return free;
  if (typeof sample === 'number' || key?.type === 'number') {
    const numbers = values.filter((value) => typeof value === 'number');
    let next = numbers.length > 0 ? Math.floor(Math.max(...numbers)) + 1 : 0;
    if (next > INT_RANGE.max || next < INT_RANGE.min) for (next = 0; numbers.includes(next);) next++;
    return { int: next };
  }
  const last = taken.at(-1);
  const texts = values.map(String);
  return last !== undefined && kindOf(last) === 'enum'
    ? { enum: unusedName(texts.at(-1)!.replace(/[^.]*$/, 'Case'), texts) }
    : unusedName('case', texts);
}

/** Fills the gaps. A case that another child has would never be chosen, so it is replaced unless it `isKept`. */
export function withDistinctCases(
  cases: readonly (Argument | undefined)[],
  isKept: readonly boolean[],
  key: KeyDeclaration | undefined,
): Argument[] {
  const taken = cases.filter((_, at) => isKept[at]) as Argument[];
  const take = (one: Argument): Argument => {
    taken.push(one);
    return one;
  };
  return cases
    .map((one, at) => {
      if (isKept[at] || one === undefined) return one;
      return taken.some((other) => valueOf(other) === valueOf(one)) ? undefined : take(one);
    })
    .map((one) => one ?? take(freshCase(taken, key)));
}
