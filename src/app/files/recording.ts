import { RECORDING_EXTENSION, RECORDING_LIMITS } from '../../debugger/file/format.ts';
import { readRecording } from '../../debugger/file/read.ts';
import { writeRecording } from '../../debugger/file/write.ts';
import type { Recording } from '../../debugger/recording.ts';
import { sameLogic } from '../../debugger/same-logic.ts';
import { loadDialects } from '../../dialects/loader.ts';
import { currentDialect, currentProject } from '../session/editor.ts';
import { notify, notifyError, withdrawNotice } from '../session/notices.ts';
import { pilotedForRun } from '../session/run/autopilot.ts';
import { runStore, simulationOf } from '../session/run/run-store.ts';
import { download } from '../ui/download.ts';
import { nextTask } from '../ui/next-task.ts';

const PROGRESS_EVERY_MS = 150;

export async function readWithProgress(file: File): Promise<Recording> {
  let shownAt = -Infinity;
  return readRecording(file, await loadDialects(), RECORDING_LIMITS, async (share) => {
    if (document.hidden || performance.now() - shownAt < PROGRESS_EVERY_MS) return;
    notify('info', `Opening ${file.name}… ${Math.floor(share * 100)}%`, undefined, 'progress');
    await nextTask();
    shownAt = performance.now();
  }).finally(() => withdrawNotice('progress'));
}

export function saveRecording(): void {
  const { recording } = runStore.getState().source!.playhead;
  const [recorded, project] = [recording.lastChunk.opening.setup.project, pilotedForRun(currentProject())];
  const history = simulationOf(runStore.getState())?.run.behaviourHistory();
  writeRecording(
    recording,
    sameLogic(recorded, project, currentDialect()) ? project : recorded,
    history,
  ).then(
    (file) => download(project.name + RECORDING_EXTENSION, file, 'application/octet-stream'),
    notifyError,
  );
}
