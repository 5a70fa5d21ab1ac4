import type { Recording } from '../../debugger/recording.ts';
import { sameLogic } from '../../debugger/same-logic.ts';
import { loadDialects } from '../../dialects/loader.ts';
import { currentDialect, currentProject } from '../session/editor.ts';
import { notify, withdrawNotice } from '../session/notices.ts';
import { pilotedForRun } from '../session/run/autopilot.ts';
import { runStore, simulationOf } from '../session/run/run-store.ts';
import { download } from '../ui/download.ts';
import { nextTask } from '../ui/next-task.ts';

const PROGRESS_EVERY_MS = 150;

export async function readWithProgress(file: File): Promise<Recording> {
  const [{ readRecording }, { RECORDING_LIMITS }] = await Promise.all([
    import('../../debugger/file/read.ts'),
    import('../../debugger/file/format.ts'),
  ]);
  let shownAt = -Infinity;
  return readRecording(file, await loadDialects(), RECORDING_LIMITS, async (share) => {
    if (document.hidden || performance.now() - shownAt < PROGRESS_EVERY_MS) return;
    notify('info', `Opening ${file.name}… ${Math.floor(share * 100)}%`, undefined, 'progress');
    await nextTask();
    shownAt = performance.now();
  }).finally(() => withdrawNotice('progress'));
}

/** Saves the run that is shown at the call, even if it is reset while the writer is fetched. */
export async function saveRecording(): Promise<void> {
  const [state, project, dialect] = [runStore.getState(), pilotedForRun(currentProject()), currentDialect()];
  const [{ writeRecording }, { RECORDING_EXTENSION }] = await Promise.all([
    import('../../debugger/file/write.ts'),
    import('../../debugger/file/format.ts'),
  ]);
  const { recording } = state.source!.playhead;
  const recorded = recording.lastChunk.opening.setup.project;
  const history = simulationOf(state)?.run.behaviourHistory();
  const file = await writeRecording(
    recording,
    sameLogic(recorded, project, dialect) ? project : recorded,
    history,
  );
  download(project.name + RECORDING_EXTENSION, file, 'application/octet-stream');
}
