import { expect, test } from 'vitest';
import { changeBeside, formatSeconds, secondsAt } from '../debugger/changes.ts';
import { explain } from '../debugger/explain.ts';
import { readRecording } from '../debugger/file/read.ts';
import { writeRecording } from '../debugger/file/write.ts';
import { LaneFlag, flagsAt } from '../debugger/lanes.ts';
import { logUpTo } from '../debugger/log.ts';
import { addressOf } from '../debugger/scan.ts';
import { statisticsUpTo } from '../debugger/statistics.ts';
import { loadDialects } from '../dialects/loader.ts';
import { ChangeRecorder } from './changes.ts';
import { readLogHeader } from './log-file.ts';
import { logHeader, logRecords, readLog } from './testing/logs.ts';

const HEADER = logHeader(2);
// prettier-ignore
const RECORDS = logRecords([[0.001, 1, 1], [0.002, 2, 2], [0.003, 3, 1], [25.5, 3, 0], [25.501, 2, 0], [25.502, 1, 3], [25.503, 1, 0]]);
const open = (...parts) => readLog(() => new Blob(parts));
const address = (recording, node) => addressOf(recording.lastChunk.opening.setup, node);

function said(recording, node, cursor = recording.endOf(recording.lastTick)) {
  return explain(recording, cursor, recording.frameAt(cursor), address(recording, node))
    .map(
      (phrase) =>
        phrase.instance?.node.name ??
        (phrase.cursor ? formatSeconds(secondsAt(recording, phrase.cursor)) : phrase),
    )
    .join('');
}

function times(recording, step) {
  const found = [];
  let cursor =
    step > 0
      ? recording.start
      : { tick: recording.lastTick, count: recording.endOf(recording.lastTick).count + 1 };
  while ((cursor = changeBeside(recording, cursor, step)))
    found.push(+secondsAt(recording, cursor).toFixed(6));
  return found;
}

test('a log gives steps, lanes, statistics and explanations in seconds', async () => {
  const { recording } = await open(HEADER, RECORDS);
  expect(times(recording, 1)).toEqual([0.001, 0.002, 0.003, 25.5, 25.502]);
  expect(times(recording, -1)).toEqual(times(recording, 1).toReversed());
  expect(flagsAt(recording, address(recording, 2), 1500)).toBe(LaneFlag.Running);
  expect(said(recording, 0, recording.endOf(1500))).toBe('Running since 0.001 s. Task3 is running.');
  expect(said(recording, 1)).toBe('Succeeded at 0.002 s.');
  expect(said(recording, 2)).toBe('Halted at 25.500 s. What halted it is not reported.');
  const tallies = statisticsUpTo(recording, recording.endOf(recording.lastTick), 'Robot');
  expect(tallies.get(address(recording, 2).key)).toMatchObject({
    runs: 1,
    halts: 1,
    seconds: expect.closeTo(25.497, 4),
  });
});

test('a gap is explained, and is saved with the times, the blackboard and the log', async () => {
  const { setup } = (await open(HEADER)).recording.lastChunk.opening;
  const start = { blackboard: [], running: [], time: 100 };
  const recorder = new ChangeRecorder(setup, start);
  recorder.add({ type: 'changes', changes: [[100.1234, 0, 'R']], time: 101 });
  recorder.add({ type: 'events', events: [['write', -1, 'laps', 3]] });
  recorder.restart(setup, { ...start, running: [0], time: 103, gap: true });
  recorder.add({ type: 'changes', changes: [[103.5, 1, 'F']], time: 104 });
  recorder.add({ type: 'events', events: [['log', 2, 'info', 'Forced to fail']] });
  const file = new File([await writeRecording(recorder.recording)], 'run');
  for (const recording of [recorder.recording, await readRecording(file, await loadDialects(['btcpp']))]) {
    expect(times(recording, 1)).toEqual([0.1234, 1, 3.5, 4]);
    expect(logUpTo(recording, recording.endOf(recording.lastTick), 9)).toMatchObject([
      { text: 'Forced to fail', instance: { index: 2 } },
    ]);
    expect(said(recording, 0, recording.endOf(200))).toMatch(
      /^Not known: changes were lost between about 1.0\d s and [23]/,
    );
    expect(said(recording, 0)).toBe('Running, with no change since the gap. When it started is not known.');
    expect(recording.frameAt(recording.endOf(100)).setup.isTickless).toBe(true);
  }
});

test('a growing log is followed by whole records, until a new run overwrites it', async () => {
  let parts = [HEADER, RECORDS.subarray(0, 22)];
  const reader = await readLog(() => new Blob(parts));
  expect([reader.changes, await reader.catchUp()]).toEqual([2, 'same']);
  parts = [HEADER, RECORDS];
  expect([await reader.catchUp(), reader.changes]).toEqual(['grown', 7]);
  for (parts of [[], [HEADER], [logHeader(2, 5), RECORDS, RECORDS]])
    expect(await reader.catchUp()).toBe('overwritten');
});

test('a clock that jumps by years costs nothing', async () => {
  const { recording } = await open(
    HEADER,
    logRecords([
      [1, 1, 1],
      [2e8, 1, 2],
    ]),
  );
  expect(times(recording, 1)).toEqual([1, 2e8]);
  expect(recording.lastTick).toBeLessThan(200);
});

test('a clock that is set back keeps the time between the changes after it', async () => {
  // prettier-ignore
  const { recording } = await open(HEADER, logRecords([[50, 1, 1], [10, 2, 2], [12, 3, 1], [11.999, 3, 2], [13, 1, 2]]));
  expect(times(recording, 1)).toEqual([50, 50, 52, 52, 53]);
});

test('a log that changes as the browser reads it is read again', async () => {
  const stale = {
    slice: () => ({ arrayBuffer: () => Promise.reject(new DOMException('', 'NotReadableError')) }),
  };
  let reads = 0;
  const reader = await readLog(() => (reads++ % 3 < 2 ? stale : new Blob([HEADER, RECORDS])));
  expect(reader.changes).toBe(7);
  await expect(readLog(() => stale)).rejects.toThrow('run: tickwood run.btlog');
});

test('a log past the limit is refused with its header', async () => {
  const read = async (from, to) => (from < HEADER.length ? HEADER.subarray(from, to) : new Uint8Array(1));
  await expect(readLogHeader({ name: 'run.btlog', read })).rejects.toThrow('limit of 200 MB');
});

test.each([
  ['ends inside its header', []],
  ['ends inside its header', [HEADER.subarray(0, -1)]],
  ['Version 3', [Buffer.from([200, 3, 0, 0, 12, 0, 0, 0])]],
  ['has version 2', [Buffer.from(HEADER).fill(2, 18, 19)]],
  ['damaged or too large', [Buffer.from(HEADER).fill(255, 19, 23)]],
  ['tree in the log cannot be read', [Buffer.from(HEADER).fill(0, 30, 60)]],
  ['uid 9', [HEADER, logRecords([[0, 9, 1]])]],
  ['status 7', [HEADER, logRecords([[0, 1, 7]])]],
])('a bad log is refused: %s', (message, parts) => expect(open(...parts)).rejects.toThrow(message));
