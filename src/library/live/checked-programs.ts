import { LINK_LIMITS } from '../../live/link.ts';
import { GameProgram } from '../program.ts';
import type { Programs } from './options.ts';

/** Throws if `connect` cannot use what it was given. */
export function checkedPrograms(programs: Programs, port: number): GameProgram[] {
  const list = [...new Set([programs].flat())];
  if (!list.every((program) => program instanceof GameProgram))
    throw new TypeError('connect takes what compile gave, or a list of those.');
  if (list.length > LINK_LIMITS.programs)
    throw new RangeError(`A game may connect at most ${LINK_LIMITS.programs} programs.`);
  if (!Number.isInteger(port) || port < 1 || port > 65_535)
    throw new RangeError(`port must be a number from 1 to 65535, but is ${JSON.stringify(port)}.`);
  return list;
}
