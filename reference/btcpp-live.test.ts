// Holds the mock robot, and the bridge's reading and writing of frames, to a capture of BehaviorTree.CPP 4.10.
import { readFileSync } from 'node:fs';
import { decode } from '@msgpack/msgpack';
import { expect, onTestFinished, test } from 'vitest';
import * as frames from '../src/cli/robot/frames.ts';
import { MockRobot } from '../src/cli/robot/testing/mock-robot.ts';
import { referenceUrl } from './folder.ts';

interface Line {
  n: number;
  kind: 'request' | 'publish' | 'robot';
  request: string[];
  reply: string[];
  frames: string[];
  decoded: Record<string, Record<string, unknown>> | null;
  changes?: [number, string, string][];
}

const lines = readFileSync(referenceUrl('btcpp/live-capture.jsonl'), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line) as Line);
const bytes = (hex: string[]) => hex.map((frame) => Buffer.from(frame, 'hex'));
const line = (n: number) => lines[n - 1]!;
const typeOf = ({ request }: Line) => bytes(request)[0]!.toString('latin1', 1, 2);
const bodyOf = ({ request, reply }: Line) => frames.readReply(bytes(request)[0]!, bytes(reply)).body;
const replies = (type: string) =>
  lines.filter((one) => one.kind === 'request' && !one.decoded?.error && typeOf(one) === type);

test('replies and notices are read as the capture decodes them', () => {
  for (const one of replies('S'))
    expect(Object.fromEntries(frames.readStatuses(bodyOf(one)))).toEqual(one.decoded);
  for (const one of replies('t')) expect(frames.readTransitions(bodyOf(one))).toEqual(one.decoded);
  for (const one of replies('B')) expect(decode(bodyOf(one))).toEqual(one.decoded);
  for (const one of lines.filter(({ kind }) => kind === 'publish'))
    expect(frames.readNotice(bytes(one.frames))).toBe(one.decoded!.uid);
  expect(() => bodyOf(line(74))).toThrow(frames.RobotRefusal);
  expect(line(80).decoded).toHaveLength(frames.KEPT_TRANSITIONS);
});

test('requests are written as the robot took them', () => {
  expect(frames.requestHeader('S', 2)).toEqual(bytes(line(2).request)[0]);
  expect([21, 28, 40, 32].map((n) => String(bytes(line(n).request)[1]))).toEqual([
    frames.insertion(11),
    frames.unlocking(11, undefined, false),
    frames.unlocking(8, 'F', true),
    frames.removal(11),
  ]);
});

/** A reply, without its times, its publisher's id and the wording of an error. */
function gist(type: string, [head, body]: Buffer[]) {
  if (String(head) === 'error') return 'error';
  const header = [head!.length, head!.toString('hex', 0, 6)];
  if (type === 'S') return [header, Object.fromEntries(frames.readStatuses(body!))];
  if (type === 't') return [header, frames.readTransitions(body!).map(([, ...change]) => change)];
  if (type === 'B') return [header, decode(body!)];
  if (type === 'D') return [header, new Set(JSON.parse(String(body)))];
  return [header, body?.length];
}

test('the mock answers as the robot did', async () => {
  const robot = await new MockRobot(String(bodyOf(line(1)))).listen();
  onTestFinished(() => robot.close());
  // The mock has no heartbeat and no hook that does not block, and line 79 does not list its changes.
  const unlike = new Set([49, 51, 52, 54, 55, 80]);
  let hit: Promise<unknown> | undefined;
  for (const one of lines.filter(({ n }) => !unlike.has(n))) {
    if (one.n === 85) robot.load(String(bodyOf(line(1))));
    if (one.kind === 'publish') hit = robot.reach(Number(one.decoded!.uid));
    await new Promise((resolve) => setImmediate(resolve));
    for (const [uid, , status] of one.changes ?? []) robot.change(`${uid}${status[0]}`);
    if (one.kind !== 'request') continue;
    const type = typeOf(one);
    if (type === 'B') {
      const { ROOT, Patrol = ROOT ?? null, ...others } = one.decoded ?? {};
      robot.boards = { Patrol, ...others };
    }
    expect(gist(type, robot.answer(bytes(one.request))), `line ${one.n}`).toEqual(
      gist(type, bytes(one.reply)),
    );
    if (one.n === 40) expect(await hit).toBe('FAILURE');
  }
});
