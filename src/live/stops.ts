import { type Breakpoint, countHits, scopeOfKey } from '../debugger/breakpoints.ts';
import type { Recording } from '../debugger/recording.ts';
import { withNamesOf } from '../debugger/rule-breaks.ts';
import { bindRule } from '../debugger/rules.ts';
import { compileExpression, expressionFault } from '../engine/expression.ts';
import type { Outline } from '../engine/outline.ts';
import type { TreeScope } from '../engine/tree-scope.ts';
import type { Project } from '../model/project.ts';
import type { Rule } from '../model/rule.ts';
import type { Numbering } from './numbering.ts';
import type { EditorMessage, WireStop } from './protocol.ts';

const pauses = ({ disabled, message }: Breakpoint): boolean => !disabled && message === undefined;

function namesOwnKey(condition: string | undefined, scope: TreeScope | undefined): boolean {
  if (!scope || condition === undefined || expressionFault(condition)) return false;
  return [...compileExpression(condition).keys].some((name) => scope.names.has(name));
}

/** The breakpoints that pause, as the game must watch for them from the end of the recording on. */
export function wireStops(recording: Recording, breakpoints: readonly Breakpoint[]): WireStop[] {
  const { id, outline } = recording.lastChunk.opening.setup.agents[0]!;
  const pausing = breakpoints.filter((one) => pauses(one) && (one.agent ?? id) === id);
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

/** One of the game's programs that is a tree of the open project. */
export interface OwnProgram {
  readonly id: string;
  /** With the ids that its nodes have in that project. */
  readonly outline: Outline;
  readonly numbering?: Numbering;
}

export type AnyStopsMessage = Extract<EditorMessage, { type: 'anyStops' }>;

/** The breakpoints for any agent that pause, and all of the project's rules. `rulesForAny` are names. */
export function wireAnyStops(
  programs: readonly OwnProgram[],
  project: Project,
  breakpoints: readonly Breakpoint[],
  rulesForAny: readonly string[],
  idOf: (item: Breakpoint | Rule) => number,
): AnyStopsMessage {
  const message: AnyStopsMessage = { type: 'anyStops', stops: [], rules: [] };
  const forAny = breakpoints.filter((one) => one.anyAgent && pauses(one));
  for (const { id: program, outline, numbering } of programs) {
    const inGame = (index: number): number => numbering?.toSource(index) ?? index;
    for (const breakpoint of forAny) {
      const { node, key, on = 'tick', condition, fromHit = 1 } = breakpoint;
      const add = (place: Omit<WireStop, 'skip'>, scope: TreeScope | undefined): void => {
        const names = namesOwnKey(condition, scope) ? [...scope!.names] : [];
        message.stops.push({ ...place, id: idOf(breakpoint), program, condition, names, skip: fromHit - 1 });
      };
      if (key !== undefined) add({ key }, scopeOfKey(outline, key));
      for (const use of outline) if (use.node.id === node) add({ node: inGame(use.index), on }, use.scope);
    }
    for (const rule of project.rules) {
      const bound = bindRule(withNamesOf(project)(outline))(rule);
      if (!bound) continue;
      message.rules.push({
        id: idOf(rule),
        program,
        never: bound.source,
        tests: [...bound.tests].map(([name, { test, nodes }]) => [name, test, nodes.map(inGame)]),
        any: rulesForAny.includes(rule.name),
      });
    }
  }
  // They may all lie in a tree that no agent has run yet. A stop that is never hit makes the game ask when one does.
  if (
    message.stops.length === 0 &&
    (forAny.length > 0 || project.rules.some(({ name }) => rulesForAny.includes(name)))
  )
    message.stops.push({ id: 0, program: '', names: [], skip: 0 });
  return message;
}
