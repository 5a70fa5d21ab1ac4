// A robot's log, as the commands meet it.
import { open } from 'node:fs/promises';
import { formatSeconds, secondsAt } from '../debugger/changes.ts';
import { RECORDING_LIMITS } from '../debugger/file/format.ts';
import { dialectOf } from '../dialects/loader.ts';
import { liveSetup } from '../live/live-recorder.ts';
import { type LogFile, LogReader, readLogHeader } from '../live/log-file.ts';
import { plural } from '../model/limits.ts';
import { InputError } from '../model/problem.ts';
import { systemCause } from './output.ts';

/** The file is opened for each read, since a new run may have replaced it. */
export function logAt(path: string): LogFile {
  async function read(from: number, to: number): Promise<Uint8Array> {
    const file = await open(path);
    try {
      const end = Math.min(to, (await file.stat()).size, RECORDING_LIMITS.fileBytes + 1);
      const { buffer, bytesRead } = await file.read(Buffer.alloc(Math.max(0, end - from)), {
        position: from,
      });
      return buffer.subarray(0, bytesRead);
    } finally {
      await file.close();
    }
  }
  return {
    name: path,
    read: (from, to) =>
      read(from, to).catch((error: unknown) => {
        throw new InputError('unreadable', `The log cannot be read: ${systemCause(error)}.`, { file: path });
      }),
  };
}

/** For a command that needs trees. Rejects with what is wrong with the log, or else with what it holds. */
export async function refuseLog(path: string): Promise<never> {
  const file = logAt(path);
  const header = await readLogHeader(file);
  const { project } = header;
  const reader = new LogReader(file, header, liveSetup(project, dialectOf(project), project.name));
  await reader.catchUp();
  const { recording, changes } = reader;
  const length = formatSeconds(secondsAt(recording, recording.endOf(recording.lastTick)));
  const holds = `${plural(changes, 'change')} of ${plural(header.numbers!.length, 'node')} in ${length}`;
  const message = `This is a sound log of a run of ${project.name}, with ${holds}, but this command takes tree files. To look at the run: tickwood ${path}`;
  throw new InputError('unknown-format', message, { file: path });
}
