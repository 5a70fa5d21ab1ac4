// The bytes of Groot2's protocol, as BehaviorTree.CPP 4 speaks it. Integers are little-endian.

/** The only one whose hooks are known. A malformed hook ends a robot older than 4.10. */
export const PROTOCOL = 2;
/** The robot keeps only this many of its newest transitions, and does not say that it dropped any. */
export const KEPT_TRANSITIONS = 1000;

/** In a list of statuses, a node that went back to idle has `WAS` plus its status before. */
export const [IDLE, RUNNING, SUCCESS, FAILURE, WAS] = [0, 1, 2, 3, 10];

export type RequestType = 'T' | 'S' | 'B' | 'r' | 't' | 'D' | 'I' | 'U' | 'R' | 'A';
export type Transition = readonly [microseconds: number, uid: number, status: number];

export interface Reply {
  readonly protocol: number;
  /** Changes when the robot restarts or loads another tree. */
  readonly publisher: string;
  readonly body: Buffer;
}

/** The robot understood the protocol, and answered a request with an error. */
export class RobotRefusal extends Error {}

export function requestHeader(type: RequestType, serial: number): Buffer {
  const header = Buffer.from([PROTOCOL, type.charCodeAt(0), 0, 0, 0, 0]);
  header.writeUInt32LE(serial >>> 0, 2);
  return header;
}

/** Version 3 answers any request with one FlatBuffer, which begins with the offset of its root. */
function isVersion3(frames: readonly Buffer[]): boolean {
  return frames.length === 1 && frames[0]!.length > 22 && frames[0]!.readUInt32LE() < frames[0]!.length;
}

export function readReply(request: Buffer, frames: readonly Buffer[]): Reply {
  const [header = Buffer.alloc(0), body = Buffer.alloc(0)] = frames;
  if (header.length === 22 && header.subarray(1, 6).equals(request.subarray(1)))
    return { protocol: header[0]!, publisher: header.toString('hex', 6), body };
  if (header.toString() === 'error') throw new RobotRefusal(`The robot reports an error: ${body.toString()}`);
  throw new Error(
    isVersion3(frames)
      ? 'This looks like the PublisherZMQ of BehaviorTree.CPP 3. Only the Groot2Publisher of version 4 can be watched.'
      : 'What answers there is not a Groot2Publisher of BehaviorTree.CPP 4.',
  );
}

function records<Item>(body: Buffer, size: number, read: (at: number) => Item): Item[] {
  if (body.length % size !== 0) throw new Error('The robot sent a list of statuses that is cut short.');
  return Array.from({ length: body.length / size }, (_, index) => read(index * size));
}

export function readStatuses(body: Buffer): [uid: number, status: number][] {
  return records(body, 3, (at) => [body.readUInt16LE(at), body[at + 2]!]);
}

export function readTransitions(body: Buffer): Transition[] {
  return records(body, 9, (at) => [body.readUIntLE(at, 6), body.readUInt16LE(at + 6), body[at + 8]!]);
}

/** The uid of the node whose hook was hit. */
export function readNotice([header, uid]: readonly Buffer[]): number | undefined {
  return header?.toString('latin1', 1, 2) === 'N' && uid ? Number(uid.toString()) : undefined;
}

/** Every hook is before its node. Older robots have no other, and a notice does not say which position was hit. */
const BEFORE = 0;
const BLOCKING = 0;
const CARRY_ON = 'SKIPPED';

export function insertion(uid: number): string {
  return JSON.stringify({
    enabled: true,
    uid,
    mode: BLOCKING,
    once: false,
    desired_status: CARRY_ON,
    position: BEFORE,
  });
}

export function unlocking(uid: number, forced: 'S' | 'F' | undefined, isLast: boolean): string {
  const status = forced ? { S: 'SUCCESS', F: 'FAILURE' }[forced] : CARRY_ON;
  return JSON.stringify({ uid, position: BEFORE, desired_status: status, remove_when_done: isLast });
}

export function removal(uid: number): string {
  return JSON.stringify({ uid, position: BEFORE });
}
