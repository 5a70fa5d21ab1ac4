// The parts from which records say how their nodes can end.
import { type Argument, valueOf } from '../../../model/argument.ts';

/** How a branch can end, faults aside. An ending is ruled out only where no task or key could bring it about. */
export interface Endings {
  readonly succeeds: boolean;
  readonly fails: boolean;
}

export const onlySucceeds = (): Endings => ({ succeeds: true, fails: false });

export const canSucceed = ({ succeeds }: Endings): boolean => succeeds;
export const canFail = ({ fails }: Endings): boolean => fails;

export function swapped({ succeeds, fails }: Endings): Endings {
  return { succeeds: fails, fails: succeeds };
}

export function asSequence(children: readonly Endings[]): Endings {
  const last = children.findIndex(({ succeeds }) => !succeeds);
  const reached = last < 0 ? children : children.slice(0, last + 1);
  return { succeeds: last < 0, fails: reached.some(canFail) };
}

export function asFallback(children: readonly Endings[]): Endings {
  return swapped(asSequence(children.map(swapped)));
}

/** Undefined for a `$key`, whose value is known only in a run. */
export function numberIn(argument: Argument | undefined): number | undefined {
  const value = argument === undefined ? undefined : valueOf(argument);
  return typeof value === 'number' ? value : undefined;
}
