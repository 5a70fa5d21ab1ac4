import { sameLogic } from '../../../debugger/same-logic.ts';
import { memoByIdentity } from '../../../model/memo.ts';
import type { Project } from '../../../model/project.ts';
import { currentDialect, currentProject, useEditor } from '../editor.ts';
import { useRun } from './run-store.ts';

/** The present project with the trees that were run then, or undefined if they run the same. */
const withTreesOf = memoByIdentity((now: Project) =>
  memoByIdentity(({ trees, entry }: Project): Project | undefined => {
    const then = { ...now, trees, entry };
    return sameLogic(then, now, currentDialect()) ? undefined : then;
  }),
);

function refresh(): void {
  const session = useRun.getState().session;
  // At a simulation's last tick the trees are the present ones, since those are what the next tick runs.
  const isPast =
    session && (!session.run || session.playhead.cursor.tick < session.playhead.recording.lastTick);
  // A game goes on with its own trees while they are edited here, and only an earlier push is history.
  const isGamesOwn =
    session?.remote && session.playhead.frame.stage === session.playhead.recording.lastChunk.opening.stage;
  const isAtGamesEnd =
    session?.remote && session.playhead.cursor.tick === session.playhead.recording.lastTick;
  const bygone =
    isPast && !isGamesOwn && !isAtGamesEnd
      ? withTreesOf(currentProject())(session.playhead.frame.stage.project)
      : undefined;
  if (bygone !== useEditor.getState().bygone) useEditor.setState({ bygone });
}

/** Makes the canvas show the trees as they were at the cursor. */
export function startHistory(): void {
  useRun.subscribe(refresh);
  useEditor.subscribe((state, before) => state.document !== before.document && refresh());
}
