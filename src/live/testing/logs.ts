// Logs as FileLogger2 writes them, for tests and measures.
import { dialectOf } from '../../dialects/loader.ts';
import { liveSetup } from '../live-recorder.ts';
import { LogReader, logOfBlob, readLogHeader } from '../log-file.ts';

export type LogRecord = readonly [seconds: number, uid: number, status: number];

/** A Sequence, with uid 1, of the actions Task2, Task3 and so on, whose numbers are their uids. */
export function logHeader(actions: number, start = 1): Buffer<ArrayBuffer> {
  const leaves = Array.from(
    { length: actions },
    (_, at) => `<Task${at + 2} name="Task${at + 2}" _uid="${at + 2}"/>`,
  );
  const xml = `<root BTCPP_format="4"><BehaviorTree ID="Errand" _fullpath=""><Sequence name="Sequence" _uid="1">${leaves.join('')}</Sequence></BehaviorTree></root>`;
  const bytes = Buffer.from(`BTCPP4-FileLogger2\u0001....${xml}........`);
  bytes.writeUInt32LE(xml.length, 19);
  bytes.writeBigUInt64LE(BigInt(start), bytes.length - 8);
  return bytes;
}

export function logRecords(records: readonly LogRecord[]): Buffer<ArrayBuffer> {
  const bytes = Buffer.alloc(records.length * 9);
  records.forEach(([seconds, uid, status], at) => {
    bytes.writeUIntLE(Math.round(seconds * 1e6), at * 9, 6);
    bytes.writeUInt16LE(uid, at * 9 + 6);
    bytes[at * 9 + 8] = status;
  });
  return bytes;
}

export async function readLog(latest: () => Blob): Promise<LogReader> {
  const file = logOfBlob('run.btlog', latest);
  const header = await readLogHeader(file);
  const reader = new LogReader(file, header, liveSetup(header.project, dialectOf(header.project), 'Robot'));
  await reader.catchUp();
  return reader;
}
