import { expect, test } from 'vitest';
import { explain } from '../debugger/explain.ts';
import { readRecording } from '../debugger/file/read.ts';
import { writeRecording } from '../debugger/file/write.ts';
import { addressOf } from '../debugger/scan.ts';
import { explanations } from '../debugger/testing/histories.ts';
import { core } from '../dialects/core/dialect.ts';
import { rootOf } from '../dialects/core/testing/rig.ts';
import { LIMITS } from '../model/limits.ts';
import { LiveRecorder, liveSetup } from './live-recorder.ts';
import { type WireEvent, fromGameSchema, parseMessage } from './protocol.ts';

const setup = () => liveSetup(rootOf('not A'), core, 'a');
const watching = () => ({ type: 'watching' as const, agent: 'a', blackboard: [], running: [] });

/** Events are written as in `start 0, S 0`. */
function report(recorder: LiveRecorder, text: string, dt?: number) {
  const events = text.split(', ').map((event) => [event.split(' ')[0], Number(event.at(-1))] as WireEvent);
  recorder.add({ type: 'events', dt, events });
}

function afterOneTick() {
  const recorder = new LiveRecorder(setup(), watching());
  report(recorder, 'start 0, start 1, S 1, F 0', 1);
  return recorder;
}

const reopened = async ({ recording }: LiveRecorder) =>
  readRecording(new File([await writeRecording(recording)], 'run'), [core]);

test.each([
  ['start 0', 'has no result'],
  ['S 0', 'without having been entered'],
  ['start 1, S 1', 'outside its parent'],
  ['start 2, S 2', 'does not have'],
])('the tick "%s" is refused, and what came before can be saved', async (events, cause) => {
  const recorder = afterOneTick();
  expect(() => report(recorder, events, 1)).toThrow(cause);
  expect((await reopened(recorder)).lastTick).toBe(1);
});

test('a tick that never ended is left out', async () => {
  const recorder = afterOneTick();
  report(recorder, 'start 0, start 1');
  expect((await reopened(recorder)).endOf(1).count).toBe(4);
});

test('a run that is saved between an edit and the next tick opens again', async () => {
  const recorder = afterOneTick();
  recorder.restart(setup(), watching());
  expect((await reopened(recorder)).lastTick).toBe(1);
});

test('a run with no tick yet is not saved', async () => {
  await expect(writeRecording(new LiveRecorder(setup(), watching()).recording)).rejects.toThrow('no ticks');
});

test('a game may send no value that is too deep for a recording file', () => {
  const isTaken = (levels: number) => {
    const value = '['.repeat(levels) + ']'.repeat(levels);
    const text = `{"type": "events", "events": [["write", 0, "a", ${value}]]}`;
    return !(parseMessage(fromGameSchema, text) instanceof Error);
  };
  expect([LIMITS.valueNesting, LIMITS.valueNesting + 1, 100_000].map(isTaken)).toEqual([true, false, false]);
});

test('a node that started in a gap is not said to run since an earlier start', () => {
  const recorder = afterOneTick();
  recorder.restart(setup(), { ...watching(), running: [0, 1] });
  report(recorder, 'resume 0, resume 1, R 1, R 0', 1);
  const about = (count: number) => explanations(recorder.recording, { tick: 2, count })[1]!.text;
  expect([about(1), about(4)]).toEqual([
    'Running, as the game has reported.',
    'Running: it has not finished yet.',
  ]);
});

test('scores and events reach the frame, and a file of the run', async () => {
  const recorder = afterOneTick();
  const events = '["event", "noise", 3], ["start", 0], ["scores", 0, [0.5]], ["F", 0]';
  recorder.add(parseMessage(fromGameSchema, `{"type": "events", "dt": 1, "events": [${events}]}`));
  report(recorder, 'start 0, F 0', 1);
  const recording = await reopened(recorder);
  const seen = [2, 3].map((tick) => [...recording.frameAt(recording.endOf(tick)).eventsSeen(0, tick)]);
  expect(seen).toEqual([[['noise', 3]], []]);
  expect(recording.frameAt(recording.endOf(2)).scores.get(0)).toEqual([0.5]);
});

test('nothing is claimed of a node that cannot be watched, also once the run is saved', async () => {
  const recorder = new LiveRecorder(liveSetup(rootOf('not not A'), core, 'a', [1]), watching());
  report(recorder, 'start 0, start 2, S 2, S 0', 1);
  const recording = await reopened(recorder);
  const cursor = recording.endOf(1);
  const frame = recording.frameAt(cursor);
  const openings = [0, 1, 2].map(
    (node) => explain(recording, cursor, frame, addressOf(frame.setup, node)!)[0],
  );
  expect(openings).toEqual([
    'Succeeded. The reason is not known, since ',
    expect.stringContaining('Not watched'),
    'Succeeded at ',
  ]);
});

test('an idle node is given no cause by a source that does not report skips, also in its saved run', async () => {
  const told = async (knowsSkips: boolean) => {
    const recorder = new LiveRecorder(
      liveSetup(rootOf('sequence A B'), core, 'a', [], knowsSkips),
      watching(),
    );
    report(recorder, 'start 0, start 2, S 2, S 0', 1);
    const recording = await reopened(recorder);
    const frame = recording.frameAt(recording.endOf(1));
    return explain(recording, recording.endOf(1), frame, addressOf(frame.setup, 1)!);
  };
  expect(await told(false)).toEqual(['Not reached, or skipped: the source does not say which.']);
  expect(await told(true)).toContain(' went to ');
});
