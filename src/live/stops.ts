import { type Breakpoint, countHits, scopeOfKey } from '../debugger/breakpoints.ts';
import type { Recording } from '../debugger/recording.ts';
import { compileExpression, expressionFault } from '../engine/expression.ts';
import type { TreeScope } from '../engine/tree-scope.ts';
import type { WireStop } from './protocol.ts';

function namesOwnKey(condition: string | undefined, scope: TreeScope | undefined): boolean {
  if (!scope || condition === undefined || expressionFault(condition)) return false;
  return [...compileExpression(condition).keys].some((name) => scope.names.has(name));
}

/** The breakpoints that pause, as the game must watch for them from the end of the recording on. */
export function wireStops(recording: Recording, breakpoints: readonly Breakpoint[]): WireStop[] {
  const { id, outline } = recording.lastChunk.opening.setup.agents[0]!;
  const pausing = breakpoints.filter(
    ({ disabled, message, agent = id }) => !disabled && message === undefined && agent === id,
  );
  return pausing.flatMap((breakpoint): WireStop[] => {
    const { node, key, on = 'tick', condition, fromHit = 1 } = breakpoint;
    const skip =
      fromHit > 1
        ? Math.max(0, fromHit - 1 - countHits(recording, breakpoint, recording.endOf(recording.lastTick)))
        : 0;
    // A game's conditions need not see parameters or locals. For those it stops at every hit, and the editor decides.
    const filter = (scope: TreeScope | undefined, passed: number): Pick<WireStop, 'condition' | 'skip'> =>
      namesOwnKey(condition, scope) ? { skip: 0 } : { condition, skip: passed };
    if (key !== undefined) return [{ key, ...filter(scopeOfKey(outline, key), skip) }];
    const uses = outline.filter((instance) => instance.node.id === node);
    // The game counts each instance's hits apart. With several, it stops at every hit and the editor counts.
    return uses.map(({ index, scope }) => ({
      node: index,
      on,
      ...filter(scope, uses.length > 1 ? 0 : skip),
    }));
  });
}
