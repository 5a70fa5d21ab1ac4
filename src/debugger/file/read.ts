import { isRecord } from '../../model/json/header.ts';
import { plural } from '../../model/limits.ts';
import type { NodeSet } from '../../model/node-type.ts';
import { InputError } from '../../model/problem.ts';
import { withStubs } from '../../model/scenario.ts';
import { isBefore } from '../cursor.ts';
import { Recording } from '../recording.ts';
import {
  MEGABYTE,
  RECORDING_FORMAT,
  RECORDING_LIMITS,
  RECORDING_VERSION,
  TICKLESS_BYTES,
  headerSchema,
  setupSchema,
  tickSchema,
} from './format.ts';
import { Damage, SetupReader, ensure, parse } from './setup-reader.ts';

function checkSize(size: number, limit: number, what: string): void {
  if (size > limit)
    throw new InputError('too-large', `${what} is larger than the limit of ${limit / MEGABYTE} MB.`);
}

/** Unpacks as it goes, so the whole text is never in memory. */
async function* linesOf(file: Blob, limits: Limits): AsyncGenerator<string, undefined> {
  const reader = file
    .stream()
    .pipeThrough(new DecompressionStream('gzip'))
    .pipeThrough(new TextDecoderStream())
    .getReader();
  const read = (): Promise<string | undefined> =>
    reader.read().then(
      ({ value }) => value,
      () =>
        Promise.reject(
          new InputError('malformed', 'The file is cut short or damaged: it cannot be unpacked.'),
        ),
    );
  let [line, length] = ['', 0];
  for (let text = await read(); text !== undefined; text = await read()) {
    checkSize((length += text.length), limits.text, 'Unpacked, the recording');
    for (const [position, piece] of text.split('\n').entries()) {
      if (position > 0) yield line;
      line = position > 0 ? piece : line + piece;
      checkSize(line.length, limits.line, 'A line of the recording');
    }
  }
  if (line) yield line;
}

function jsonOf(line = ''): Readonly<Record<string, unknown>> | undefined {
  try {
    const json: unknown = JSON.parse(line);
    return isRecord(json) ? json : undefined;
  } catch {
    return undefined;
  }
}

function readHeader(line: string | undefined): { firstTick: number; time: number; ticks: number } {
  const json = jsonOf(line);
  if (json?.format !== RECORDING_FORMAT)
    throw new InputError('unknown-format', 'This gzip file is not a Tickwood recording.');
  if (typeof json.version === 'number' && json.version > RECORDING_VERSION) {
    const message = `The recording has version ${json.version}, and this Tickwood reads up to version ${RECORDING_VERSION}. Open it with a newer Tickwood.`;
    throw new InputError('too-new', message);
  }
  ensure([1, 2, RECORDING_VERSION].includes(json.version as number), 'its version is missing or not valid.');
  return parse(headerSchema, json);
}

type Limits = Readonly<Record<keyof typeof RECORDING_LIMITS, number>>;

/** Rejects with an `InputError` unless the whole file is sound. Now and then it waits for `onProgress`, which is told the share that is read. */
export async function readRecording(
  file: File,
  dialects: readonly NodeSet[],
  limits: Limits = RECORDING_LIMITS,
  onProgress?: (share: number) => Promise<void>,
): Promise<Recording> {
  let line = 1;
  try {
    checkSize(file.size, limits.fileBytes, 'The recording');
    const lines = linesOf(file, limits);
    const { firstTick, time, ticks } = readHeader((await lines.next()).value);
    let recording: Recording | undefined;
    let setup: SetupReader | undefined;
    for await (const text of lines) {
      line++;
      const json = jsonOf(text);
      ensure(json, 'the line is not a JSON object.');
      if (!recording || !setup || 'project' in json) {
        ensure(recording?.lastChunk.tickStarts.length !== 0, 'a project line has no ticks after it.');
        setup = new SetupReader(
          parse(setupSchema, json),
          dialects,
          recording ? recording.lastTick + 1 : firstTick,
        );
        const isTickless = !!setup.opening.setup.isTickless;
        ensure((recording?.isTickless ?? isTickless) === isTickless, 'only a part of it has ticks.');
        recording?.startChunkFrom(setup.opening);
        recording ??= new Recording(setup.opening, isTickless ? TICKLESS_BYTES : undefined, {
          tick: firstTick,
          time,
        });
        const cursor = { tick: recording.lastTick + 1, count: 0 };
        recording.behaviourHistory.push({ cursor, behaviours: setup.opening.setup.project.behaviours });
      } else {
        const { seconds, events, at, behaviours = [] } = parse(tickSchema, json);
        if (recording.lastChunk.isFull) {
          recording.startChunkFrom(recording.frameAt(recording.endOf(recording.lastTick)));
          await onProgress?.(Math.min(1, (recording.lastTick - firstTick) / ticks));
        }
        recording.beginTick(seconds);
        if (recording.isTickless) setup.readSlice(events, at, recording);
        else setup.readTick(events, recording);
        for (const { after, replacing } of behaviours) {
          const cursor = { tick: recording.lastTick, count: after };
          ensure(
            !isBefore(cursor, recording.behaviourHistory.at(-1)!.cursor),
            'its behaviours are out of order.',
          );
          const { project } = setup.opening.setup;
          recording.behaviourHistory.push({ cursor, behaviours: withStubs(project.behaviours, replacing) });
        }
      }
    }
    const found = recording ? recording.lastTick - firstTick + 1 : 0;
    ensure(recording && found === ticks, `it should have ${plural(ticks, 'tick')}, but has ${found}.`);
    ensure(recording.lastChunk.tickStarts.length > 0, 'a project line has no ticks after it.');
    return recording;
  } catch (error) {
    if (error instanceof Damage)
      throw new InputError('malformed', `The recording is damaged: ${error.message}`, {
        file: file.name,
        line,
      });
    if (!(error instanceof InputError)) throw error;
    // Only the reader of a setup's project gives a place, which is a place in that project.
    const message = error.place.file
      ? `The recording's project cannot be read. ${error.message}`
      : error.message;
    throw new InputError(error.code, message, { file: file.name });
  }
}
