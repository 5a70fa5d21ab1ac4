// Opens a robot's log as a recording, and keeps up with it while it grows.
import type { FileWithHandle } from 'browser-fs-access';
import { Playhead } from '../../debugger/playhead.ts';
import { dialectOf } from '../../dialects/loader.ts';
import { liveSetup } from '../../live/live-recorder.ts';
import { LogChanged, type LogFile, LogReader, logOfBlob, readLogHeader } from '../../live/log-file.ts';
import { overlayOn } from '../../live/numbering.ts';
import { InputError } from '../../model/problem.ts';
import { currentProject } from '../session/editor.ts';
import { followGame, openForGame, withIdsOf } from '../session/game-project.ts';
import { notify, notifyError } from '../session/notices.ts';
import { closeDialog, dialogStore } from '../session/overlays.ts';
import { openProject } from '../session/project-store.ts';
import { advanceTick } from '../session/run/controls.ts';
import { publishRun, runStore } from '../session/run/run-store.ts';
import { tab } from './page-tab.ts';
import { ask } from './server.ts';

const POLL_MS = 250;

/** Goes on until the user leaves the run. A cursor at the end stays at the end, up to a breakpoint. */
async function follow(file: LogFile, reader: LogReader, playhead: Playhead): Promise<void> {
  const owner = openProject();
  const { recording } = playhead;
  const isShown = (): boolean => runStore.of(owner).getState().source?.playhead === playhead;
  while (isShown()) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    if (owner !== openProject()) continue;
    const end = recording.endOf(recording.lastTick);
    const outcome = await reader.catchUp().catch((error: unknown) => {
      if (error instanceof LogChanged) return 'same';
      throw error;
    });
    if (!isShown() || owner !== openProject() || outcome === 'same') continue;
    if (outcome === 'overwritten')
      return notify('info', `A new run has overwritten ${file.name}. This is still the old one.`, {
        label: 'Open the new run',
        run: () => void openLog(file, true).catch(notifyError),
      });
    const { tick, count } = playhead.cursor;
    if (tick < recording.start.tick) playhead.reload(recording.start);
    if (tick === end.tick && count === end.count && !runStore.getState().stop)
      while (!playhead.isAtEnd && advanceTick());
    publishRun({}, owner);
  }
}

async function openLog(file: LogFile, canGrow: boolean): Promise<void> {
  const header = await readLogHeader(file);
  const theirs = header.project;
  const program = { game: 'log', id: file.name, project: theirs, isNamed: false, isAccount: true };
  if (!(await openForGame(tab, program))) return;
  if (dialogStore.getState().dialog === 'folder') closeDialog();
  followGame(openProject(), program);
  const [owner, overlay] = [openProject(), overlayOn(currentProject())(theirs)];
  const project = overlay?.project ?? withIdsOf(currentProject(), theirs);
  const reader = new LogReader(
    file,
    header,
    liveSetup(project, dialectOf(project), theirs.name),
    overlay?.numbering,
  );
  // What came before the damage is worth seeing: a log is often cut by the very crash that is being looked into.
  const isSound = await reader.catchUp().catch((error: unknown) => {
    if (!(error instanceof InputError) || reader.changes === 0) throw error;
    notify('error', `${error.message} The changes before it are shown.`);
  });
  const playhead = new Playhead(reader.recording);
  playhead.seek(reader.recording.endOf(reader.recording.lastTick));
  publishRun(
    { source: { kind: 'recording', playhead }, playing: false, stop: undefined, stride: 'tick' },
    owner,
  );
  if (canGrow && isSound) follow(file, reader, playhead).catch(notifyError);
}

export function openLogFile(file: FileWithHandle): Promise<void> {
  return openLog(
    logOfBlob(file.name, () => file.handle?.getFile() ?? file),
    !!file.handle,
  );
}

/** The log that the tickwood command was given. */
export function openServedLog(name: string): Promise<void> {
  const read = async (from: number, to: number): Promise<Uint8Array> =>
    new Uint8Array(await (await ask(`log?from=${from}&to=${to}`, {})).arrayBuffer());
  return openLog({ name, read }, true);
}
