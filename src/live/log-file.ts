// Reads the log that BehaviorTree.CPP 4's FileLogger2 writes, which may still be growing.
import { MEGABYTE, RECORDING_LIMITS, TICKLESS_BYTES } from '../debugger/file/format.ts';
import type { Recording } from '../debugger/recording.ts';
import { loadDialects } from '../dialects/loader.ts';
import type { Status } from '../engine/status.ts';
import type { RunningTree } from '../model/dialect.ts';
import { LIMITS, formatCount } from '../model/limits.ts';
import { InputError } from '../model/problem.ts';
import type { RunSetup } from '../simulation/run-setup.ts';
import { ChangeRecorder } from './changes.ts';
import type { Numbering } from './numbering.ts';

const MARK = 'BTCPP4-FileLogger2';
/** The mark, a version byte and the length of the XML. */
const LEAD_BYTES = MARK.length + 5;
const START_BYTES = 8;
const RECORD_BYTES = 9;
const LAST_STATUS = 3;
/** Each fails only if the file changes within about a millisecond. */
const MOST_TRIES = 50;

export interface LogFile {
  readonly name: string;
  /** Those bytes as the file now is, or as many as it has. */
  read(from: number, to: number): Promise<Uint8Array>;
}

export interface LogHeader extends RunningTree {
  /** Where the records begin. */
  readonly end: number;
  /** The bytes of the run's starting time, which tell it from another run. */
  readonly start: string;
}

const viewOf = ({ buffer, byteOffset, length }: Uint8Array): DataView =>
  new DataView(buffer, byteOffset, length);

async function requireWithinLimit(file: LogFile): Promise<void> {
  const { fileBytes } = RECORDING_LIMITS;
  if ((await file.read(fileBytes, fileBytes + 1)).length === 0) return;
  const message = `The log is larger than the limit of ${fileBytes / MEGABYTE} MB.`;
  throw new InputError('too-large', message, { file: file.name });
}

/** Rejects with an `InputError`. */
export async function readLogHeader(file: LogFile): Promise<LogHeader> {
  const fail = (code: InputError['code'], message: string): never => {
    throw new InputError(code, message, { file: file.name });
  };
  const cut = 'The log ends inside its header. If the robot has only just started, open it again.';
  const lead = await file.read(0, LEAD_BYTES);
  if (!MARK.startsWith(new TextDecoder().decode(lead.subarray(0, MARK.length))))
    fail(
      'unknown-format',
      'This is not a log of BehaviorTree.CPP 4’s FileLogger2. Version 3’s logs (.fbl) cannot be opened.',
    );
  if (lead.length < LEAD_BYTES) fail('malformed', cut);
  if (lead[MARK.length] !== 1)
    fail('too-new', `The log has version ${lead[MARK.length]}, and this Tickwood reads version 1.`);
  await requireWithinLimit(file);
  const length = viewOf(lead).getUint32(MARK.length + 1, true);
  if (length > LIMITS.fileBytes)
    fail(
      'too-large',
      `The log’s header is damaged or too large: it gives its tree ${formatCount(length)} bytes.`,
    );
  const end = LEAD_BYTES + length + START_BYTES;
  const rest = await file.read(LEAD_BYTES, end);
  if (rest.length < length + START_BYTES) fail('malformed', cut);
  const dialect = (await loadDialects(['btcpp'])).find(({ id }) => id === 'btcpp')!;
  try {
    const tree = dialect.readRunning!(new TextDecoder().decode(rest.subarray(0, length)), file.name);
    return { ...tree, end, start: rest.subarray(length).join() };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return fail(error.code, `The tree in the log cannot be read. ${error.message}`);
  }
}

/** Keeps a recording up with a log. */
export class LogReader {
  /** How many records have been read. */
  changes = 0;
  readonly #file: LogFile;
  readonly #header: LogHeader;
  readonly #recorder: ChangeRecorder;
  /** By uid, the node's index in the setup: null inside a tree that is not open. */
  readonly #nodes: (number | null | undefined)[] = [];

  /** `numbering` is for a setup of the user's own project. */
  constructor(file: LogFile, header: LogHeader, setup: RunSetup, numbering?: Numbering) {
    this.#file = file;
    this.#header = header;
    this.#recorder = new ChangeRecorder(setup, { blackboard: [], running: [] }, TICKLESS_BYTES);
    header.numbers!.forEach((uid, index) => {
      this.#nodes[uid] = numbering ? (numbering.shownIndexOf(index) ?? null) : index;
    });
  }

  get recording(): Recording {
    return this.#recorder.recording;
  }

  /** Adds the whole records that the file has gained. Rejects with an `InputError`, having added those before the fault. */
  async catchUp(): Promise<'same' | 'grown' | 'overwritten'> {
    const [file, { end, start }] = [this.#file, this.#header];
    const from = end + this.changes * RECORD_BYTES;
    // The byte before shows that the file has not shrunk.
    const bytes = await file.read(from - 1, RECORDING_LIMITS.fileBytes);
    if (bytes.length === 0 || (await file.read(end - START_BYTES, end)).join() !== start)
      return 'overwritten';
    const view = viewOf(bytes);
    for (let at = 1; at + RECORD_BYTES <= bytes.length; at += RECORD_BYTES, this.changes++) {
      const [uid, status] = [view.getUint16(at + 6, true), bytes[at + 8]!];
      const node = this.#nodes[uid];
      if (node === undefined || status > LAST_STATUS) {
        const fault =
          node === undefined ? `names the uid ${uid}, which its tree lacks` : `has the status ${status}`;
        const message = `The log is damaged: the change at byte ${formatCount(from + at - 1)} ${fault}.`;
        throw new InputError('malformed', message, { file: file.name });
      }
      const microseconds = view.getUint32(at, true) + view.getUint16(at + 4, true) * 2 ** 32;
      if (node !== null) this.#recorder.change(microseconds / 1e6, node, status as Status);
    }
    if (from - 1 + bytes.length === RECORDING_LIMITS.fileBytes) await requireWithinLimit(file);
    return bytes.length > RECORD_BYTES ? 'grown' : 'same';
  }
}

/** A browser refuses to read a file that has changed since it handed the file over. */
export class LogChanged extends InputError {}

export function logOfBlob(name: string, latest: () => Blob | Promise<Blob>): LogFile {
  async function read(from: number, to: number): Promise<Uint8Array> {
    for (let tries = 0; tries < MOST_TRIES; tries++) {
      try {
        return new Uint8Array(await (await latest()).slice(from, to).arrayBuffer());
      } catch (error) {
        if (!(error instanceof Error && error.name === 'NotReadableError')) throw error;
      }
    }
    const message = `The browser cannot read the log while it is being written. Open a copy, or run: tickwood ${name}`;
    throw new LogChanged('unreadable', message, { file: name });
  }
  return { name, read };
}
