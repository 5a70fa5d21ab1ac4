import { readFileSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { core } from '../../dialects/core/dialect.ts';
import { rootOf } from '../../dialects/core/testing/rig.ts';
import { InputError, describeError } from '../../model/problem.ts';
import { countHits } from '../breakpoints.ts';
import { logUpTo } from '../log.ts';
import type { Recording } from '../recording.ts';
import { eventsOfTick } from '../scan.ts';
import { statisticsUpTo } from '../statistics.ts';
import { nextNodeStop, stepAround } from '../stepping.ts';
import { previousStop } from '../stops.ts';
import { picture, recorded, stateOf } from '../testing/debug-run.ts';
import { explanations, histories, live, pointIn } from '../testing/histories.ts';
import { RECORDING_LIMITS } from './format.ts';
import { readRecording } from './read.ts';
import { isRecordingFile } from './recognise.ts';
import { writeRecording } from './write.ts';

const FIXTURE = readFileSync(new URL('../testing/version-1.tickwood-recording', import.meta.url));
const TEXT = gunzipSync(FIXTURE).toString();

const read = (content: BlobPart, limits = {}) =>
  readRecording(new File([content], 'run'), [core], { ...RECORDING_LIMITS, ...limits });
const refusalOf = (content: BlobPart, limits = {}) =>
  read(content, limits).then(() => 'It opened.', describeError);

/** All that the debugger shows at a point. JSON has no negative zero, and nothing shows one. */
function view(recording: Recording, tick: number, count: number) {
  const cursor = pointIn(recording, tick, count);
  const frame = recording.frameAt(cursor);
  const { id } = frame.setup.agents[0]!;
  return JSON.parse(
    JSON.stringify([
      stateOf(frame),
      recording.timeAt(cursor.tick),
      eventsOfTick(recording, cursor),
      explanations(recording, cursor),
      [...statisticsUpTo(recording, cursor, id)].map(([key, tally]) => [
        key,
        { ...tally, seconds: tally.seconds.toFixed(6) },
      ]),
      logUpTo(recording, cursor, 5).map(({ text }) => text),
      countHits(recording, { key: 'n' }, cursor),
      previousStop(recording, cursor, [{ node: frame.setup.agents[0]!.outline[0]!.node.id }]),
      nextNodeStop(recording, cursor, id),
      stepAround(recording, cursor, 'over', -1),
    ]),
  );
}

describe('a recording file', () => {
  it('shows the same as the run that it was saved from', async () => {
    const points = fc.array(fc.tuple(fc.oneof(fc.nat(8), fc.nat(500)), fc.nat(60)), {
      minLength: 4,
      maxLength: 6,
    });
    await fc.assert(
      fc.asyncProperty(histories, points, async (history, points) => {
        const { recording } = live(history);
        const opened = await read(await writeRecording(recording));
        expect([opened.start, opened.lastTick]).toEqual([recording.start, recording.lastTick]);
        for (const [back, count] of points)
          expect(view(opened, opened.lastTick - back, count)).toEqual(
            view(recording, recording.lastTick - back, count),
          );
      }),
      { seed: 8, numRuns: 50 },
    );
  });

  it('knows what the tasks did at every point, and is version 1 unless that changed', async () => {
    const project = rootOf('sequence A B');
    const switches = fc.array(
      fc.tuple(fc.nat(130), fc.nat(6), fc.constantFrom('A', 'B'), fc.constantFrom('F', 'R')),
      { maxLength: 4 },
    );
    const property = fc.asyncProperty(switches, async (all) => {
      const { run, recording } = recorded(project, 1);
      const points = [recording.start];
      for (const [ticks, count, task, results] of all) {
        for (let tick = 0; tick <= ticks; tick++) run.extend(project);
        const at = pointIn(recording, recording.lastTick, count);
        run.rewrite(at, run.behavioursChange(at, project, [{ task, kind: 'pattern', results }]));
        points.push(at, pointIn(recording, at.tick - 1, 9), recording.endOf(at.tick));
      }
      const file = await writeRecording(recording, project, run.behaviourHistory());
      const opened = await read(await writeRecording(await read(file)));
      for (const at of points) expect(opened.behavioursAt(at)).toEqual(run.behavioursAt(at));
      expect(gunzipSync(await file.arrayBuffer()).toString()).toContain(
        `"version":${all.length > 0 ? 2 : 1},`,
      );
    });
    await fc.assert(property, { seed: 1, numRuns: 30 });
  });

  it('tells how much of it has been read', async () => {
    const file = new File([await writeRecording(recorded(rootOf('Running'), 3000).recording)], 'run');
    const shares: number[] = [];
    await readRecording(file, [core], RECORDING_LIMITS, async (share) => void shares.push(share));
    expect(shares).toEqual(shares.toSorted((one, other) => one - other));
    expect([shares[0]! < 0.5, Math.round(shares.at(-1)!)]).toEqual([true, 1]);
  });

  it('of version 1 opens, with each tree as it was', async () => {
    const recording = await read(FIXTURE);
    const at = (tick: number) => recording.frameAt(recording.endOf(tick));
    expect(picture(at(2))).toBe('reactiveFallback:R sequence:R Sees:S set:S debugLog:S wait:R Patrol:halted');
    expect(picture(at(4))).toBe('reactiveFallback:F sequence:F Sees:F wait:halted');
    expect(at(2).boards[0]!.get('n')).toEqual({ value: 7, tick: 2, writer: 3 });
    expect(at(4).world!.bodies[0]).toMatchObject({ name: 'Hero', x: 100 });
    expect(logUpTo(recording, recording.endOf(4), 5).map(({ text }) => text)).toEqual(['巡回']);
  });

  it('is recognised by its content', async () => {
    const files = [FIXTURE, '{}', ''].map((content) => new Blob([content]));
    expect(await Promise.all(files.map(isRecordingFile))).toEqual([true, false, false]);
  });

  it.each<[string | RegExp, string, string]>([
    [/^.*/, 'hello', 'run: This gzip file is not a Tickwood recording.'],
    [
      '"version":1',
      '"version":4',
      'run: The recording has version 4, and this Tickwood reads up to version 3.',
    ],
    [/.*\n$/, '', 'The recording is damaged: it should have 4 ticks, but has 3.'],
    [/.{9}\n$/, '', 'run, line 7: The recording is damaged: the line is not a JSON object.'],
    ['"by":0', '"by":70', 'run, line 4: The recording is damaged: it names a node that is not in its trees.'],
    ['"agent":0', '"agent":1', 'it names an agent that is not there.'],
    ['"events":[', '"events":[2,', 'a node has a result without having been entered.'],
    ['"events":[', '"events":[12,', 'a node is entered outside its parent.'],
    ['"events":[', '"events":[5,', 'an event is of no known kind.'],
    ['"value":7', `"value":${'['.repeat(99)}${']'.repeat(99)}`, '"value" is missing or not valid.'],
    ['"name":"Hero","x"', '"name":"Other","x"', 'its world does not match its project.'],
    ['\\"core\\"', '\\"next\\"', 'run: The recording\'s project cannot be read. The dialect "next"'],
    ['debugLog\\"', 'unheardOf\\"', 'its project cannot have run.'],
  ])('is refused where %s is replaced', async (old, replacement, message) => {
    expect(await refusalOf(gzipSync(TEXT.replace(old, replacement)))).toContain(message);
  });

  it('is refused when it is cut short or past a limit', async () => {
    for (const length of [2, 200, FIXTURE.length - 1])
      expect(await refusalOf(FIXTURE.subarray(0, length))).toBe(
        'run: The file is cut short or damaged: it cannot be unpacked.',
      );
    for (const limit of Object.keys(RECORDING_LIMITS))
      expect(await refusalOf(FIXTURE, { [limit]: 500 })).toContain('larger than the limit');
  });

  it('with any number changed is either refused or safe to look through', async () => {
    let opened = 0;
    for (const { index, 0: digits } of TEXT.matchAll(/-?\d[\d.]*/g)) {
      for (const other of ['-2', '1', '3', '99', '0.5', 'null']) {
        const changed = TEXT.slice(0, index) + other + TEXT.slice(index + digits.length);
        const recording = await read(gzipSync(changed)).catch((error) => {
          expect(error).toBeInstanceOf(InputError);
        });
        if (!recording) continue;
        opened++;
        for (let back = 0; back <= 4; back++)
          for (const count of [0, 3, 99]) view(recording, recording.lastTick - back, count);
      }
    }
    expect(opened).toBeGreaterThan(50);
  });
});
