import type { Chunk } from '../../debugger/chunk.ts';
import type { Recording } from '../../debugger/recording.ts';
import { sameLogic } from '../../debugger/same-logic.ts';
import { dialectOf, loadDialects } from '../../dialects/loader.ts';
import { notify, withdrawNotice } from '../session/notices.ts';
import type { OpenProject } from '../session/open-project.ts';
import { openProject } from '../session/project-store.ts';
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

/** The project's run as it is at the call, even if it is reset while the writer is fetched. */
export async function recordingFile(open: OpenProject, chunks?: readonly Chunk[]): Promise<Blob> {
  const [state, project] = [runStore.of(open).getState(), pilotedForRun(open.document.project, open)];
  const { writeRecording } = await import('../../debugger/file/write.ts');
  const { recording } = state.source!.playhead;
  const recorded = recording.lastChunk.opening.setup.project;
  const history = simulationOf(state)?.run.behaviourHistory();
  const isSame = sameLogic(recorded, project, dialectOf(project));
  return writeRecording(recording, isSame ? project : recorded, history, chunks);
}

export async function saveRecording(): Promise<void> {
  const open = openProject();
  const [file, { RECORDING_EXTENSION }] = await Promise.all([
    recordingFile(open),
    import('../../debugger/file/format.ts'),
  ]);
  download(open.document.project.name + RECORDING_EXTENSION, file, 'application/octet-stream');
}
