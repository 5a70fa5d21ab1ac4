import { renameInBreakpoint } from '../../debugger/breakpoints.ts';
import { Refusal } from '../../model/problem.ts';
import { type Rename, withHiding } from '../../model/rename.ts';
import { applyRename } from '../../simulation/renaming/rename.ts';
import { currentProject, editOrThrow, editorStore } from '../session/editor.ts';
import { breakpointsStore } from '../session/run/breakpoints.ts';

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

/** Renames a key, a character or a waypoint, in one undo step. Lets a `Refusal` through, for the field to show. */
export function renameEverywhere(kind: Rename['kind'], from: string, text: string): void {
  const rename = withHiding(currentProject(), { kind, from, to: text.trim() });
  if (rename.to === from) return;
  requireNoValueInFile(rename);
  // This refuses a name that a breakpoint's condition could not spell.
  for (const breakpoint of breakpointsStore.getState().breakpoints) renameInBreakpoint(breakpoint, rename);
  editOrThrow((project, dialect) => applyRename(project, dialect, rename), { renames: [rename] });
}
