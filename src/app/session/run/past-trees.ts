import { sameLogic } from '../../../debugger/same-logic.ts';
import { memoByIdentity } from '../../../model/memo.ts';
import type { Project } from '../../../model/project.ts';
import { currentDialect, currentProject, editorStore } from '../editor.ts';
import { type RunSource, runStore } from './run-store.ts';

/** The present project with the trees that were run then, or undefined if they run the same. */
const withTreesOf = memoByIdentity((now: Project) =>
  memoByIdentity(({ trees, entry, autopilot }: Project): Project | undefined => {
    // An entry that the autopilot chose is no edit.
    const then = { ...now, trees, entry: autopilot && now.entry === undefined ? undefined : entry };
    return sameLogic(then, now, currentDialect()) ? undefined : then;
  }),
);

/** The project that the run had at the cursor, unless the trees there are the ones that it goes on with. */
function projectOfPast({ kind, playhead }: RunSource): Project | undefined {
  const { cursor, frame, recording } = playhead;
  // A game goes on with its own trees while they are edited here, and only an earlier push is history.
  const isPresent =
    (kind !== 'recording' && cursor.tick === recording.lastTick) ||
    (kind === 'live' && frame.setup === recording.lastChunk.opening.setup);
  return isPresent ? undefined : frame.setup.project;
}

/** Makes the canvas show the trees as they were at the cursor. */
export function showTreesAtCursor(): void {
  const { source } = runStore.getState();
  const then = source && projectOfPast(source);
  const pastProject = then && withTreesOf(currentProject())(then);
  if (pastProject !== editorStore.getState().pastProject) editorStore.setState({ pastProject });
}
