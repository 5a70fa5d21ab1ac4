// Renaming a key, a character or a waypoint, in the project and in what the open project holds beside it.
import type { Breakpoint } from '../../debugger/breakpoints.ts';
import { patched } from '../../model/edits/update.ts';
import { isSameData } from '../../model/header.ts';
import { Refusal } from '../../model/problem.ts';
import { type Rename, inverseOf, renamed } from '../../model/rename.ts';
import { renameInExpression, renameScopedKey } from '../../simulation/renaming/expression.ts';
import { applyRename, renameInBehaviour } from '../../simulation/renaming/rename.ts';
import { attempt, editOrThrow, editorStore } from '../session/editor.ts';
import { followRename, inspectedStore } from '../session/inspected.ts';
import { breakpointsStore } from '../session/run/breakpoints.ts';
import { runStore, simulationOf } from '../session/run/run-store.ts';
import { runStubs, setRunStubs } from '../session/run/stubs.ts';

function renameInBreakpoint(breakpoint: Breakpoint, rename: Rename): Breakpoint {
  const { key, agent, condition, message } = breakpoint;
  return patched(breakpoint, {
    key: key && renameScopedKey(key, rename),
    agent: agent && renamed('thing', agent, rename),
    condition: condition && renameInExpression(condition, rename),
    message: message?.replaceAll(/(?<=\{)[^{}]+(?=\})/g, (source) => renameInExpression(source, rename)),
  });
}

/** Gives what makes the breakpoints, the run and the inspector follow. Throws a `Refusal` first if they cannot. */
function prepareToFollow(rename: Rename): () => void {
  const breakpoints = breakpointsStore.getState().breakpoints.map((one) => renameInBreakpoint(one, rename));
  const stubs = runStubs().map((stub) => renameInBehaviour(stub, rename));
  const { inspected } = inspectedStore.getState();
  return () => {
    const run = runStore.getState();
    breakpointsStore.setState({ breakpoints });
    simulationOf(run)?.run.renames.add(rename);
    runStore.setState({ agent: run.agent && renamed('thing', run.agent, rename) });
    if (!isSameData(stubs, runStubs())) setRunStubs(stubs);
    if (inspected?.kind === 'key')
      followRename({ kind: 'key', name: renameScopedKey(inspected.name, rename) });
  };
}

/** Saving leaves another engine's starting values alone, so the game would go on filling the old key. */
function requireNoValueInFile({ kind, from }: Rename): void {
  const { sources } = editorStore.getState().document;
  const file = sources.find(
    ({ header }) => kind === 'key' && header?.blackboard?.some(({ key }) => key === from),
  );
  if (file)
    throw new Refusal(
      `${file.name} gives "${from}" a starting value, which Tickwood cannot rewrite. Remove it there first.`,
    );
}

/** One undo step. Lets a `Refusal` through, for the field to show. */
export function renameEverywhere(kind: Rename['kind'], from: string, text: string): void {
  const rename = { kind, from, to: text.trim() };
  if (rename.to === from) return;
  requireNoValueInFile(rename);
  const follow = prepareToFollow(rename);
  editOrThrow((project, dialect) => applyRename(project, dialect, rename), {
    onUndo: () => attempt(() => prepareToFollow(inverseOf(rename))()),
    onRedo: () => attempt(() => prepareToFollow(rename)()),
  });
  follow();
}
