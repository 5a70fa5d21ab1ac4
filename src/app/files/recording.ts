import { RECORDING_EXTENSION } from '../../debugger/file/format.ts';
import { writeRecording } from '../../debugger/file/write.ts';
import { sameLogic } from '../../debugger/same-logic.ts';
import { useRun } from '../run/run-store.ts';
import { currentDialect, currentProject } from '../state/editor.ts';
import { notifyError } from '../state/notices.ts';
import { download } from './export.ts';

export function saveRecording(): void {
  const { recording } = useRun.getState().session!.playhead;
  const [recorded, project] = [recording.lastChunk.opening.stage.project, currentProject()];
  writeRecording(recording, sameLogic(recorded, project, currentDialect()) ? project : recorded).then(
    (file) => download(project.name + RECORDING_EXTENSION, file, 'application/octet-stream'),
    notifyError,
  );
}
