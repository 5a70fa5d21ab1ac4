import { isRunning } from '../../engine/node-logic.ts';
import { BY_USER, type Listener, type LogLevel, OUTSIDE, type Timer } from '../../engine/events.ts';
import { reportEvents } from '../../engine/program.ts';
import { STATUS_LETTERS, Status } from '../../engine/status.ts';
import { LINK_LIMITS } from '../../live/link.ts';
import type { WireEvent, WireStop } from '../../live/protocol.ts';
import { describeError } from '../../model/problem.ts';
import type { GameAgent } from '../agent.ts';
import type { KeptTick, Probe } from './probe.ts';
import { Stops } from './stops.ts';
import type { Wire } from './wire.ts';
import { wireName, wireValue } from './wire-value.ts';

const LONGEST_DT = 1e6;

/** Reports one agent to the editor. */
export class Watch implements Listener {
  readonly agent: GameAgent;
  /** Hears its events too, while there are stops for any agent or a survey. */
  probe: Probe | undefined;
  readonly #id: string;
  readonly #wire: Wire;
  #stops: Stops;
  /** As JSON, since the game may change a value after writing it. */
  #events: string[] = [];
  #length = 0;
  /** The nodes that were entered and have yet to give a result. */
  readonly #open: number[] = [];
  #isHit = false;
  /** Events have been dropped, so the editor needs a `watching` before any more. */
  #isBehind = false;
  /** A teammate of another program may share keys that this agent keeps to itself. */
  readonly #teamWrote = (key: string, value: unknown, writer: unknown): void => {
    if (writer !== this.agent && this.agent.program.keys.declared.get(key)?.team)
      this.#addWrite(OUTSIDE, key, value);
  };

  constructor(agent: GameAgent, id: string, wire: Wire) {
    this.agent = agent;
    this.#id = id;
    this.#wire = wire;
    this.#stops = new Stops([], agent);
    agent.takeEdit();
    agent.team?.watchers.add(this.#teamWrote);
  }

  end(): void {
    this.agent.listener = undefined;
    this.agent.team?.watchers.delete(this.#teamWrote);
  }

  setStops(stops: readonly WireStop[]): void {
    this.#stops = new Stops(stops, this.agent);
  }

  /** Tells the editor how things stand, or stood before that tick, now or once there is room. */
  begin(before?: KeptTick): void {
    reportEvents(this.agent.program);
    this.agent.listener = this;
    this.#isBehind = this.#wire.backlog > LINK_LIMITS.backlogBytes;
    if (this.#isBehind) return;
    const { blackboard, program, progress, base } = this.agent;
    const running = program.outline
      .map(({ index }) => index)
      .filter((index) => before?.wasRunning.get(index) ?? isRunning(progress[base + index]!));
    // A quarter, as a character may take three bytes.
    let room = LINK_LIMITS.messageBytes / 4;
    const entries: string[] = [];
    for (const [key, value] of new Map([...blackboard.entries(), ...(before?.values ?? [])])) {
      if (value === undefined) continue;
      const entry = `[${JSON.stringify(wireName(key))},${wireValue(value)}]`;
      if ((room -= entry.length + 1) < 0) break;
      entries.push(entry);
    }
    this.#wire.send(
      `{"type":"watching","agent":"${this.#id}","blackboard":[${entries.join()}],"running":[${running.join()}]}`,
    );
  }

  /** Sends a tick from before it began to watch. */
  tell(tick: KeptTick, dt: number | undefined): void {
    tick.tell(this);
    this.#leaveRunning();
    this.flush(dt);
  }

  /** Sends a tick's events or, without `dt`, those since. Says whether the editor got a hit with them. */
  flush(dt?: number): boolean {
    const [events, isHit] = [this.#events, this.#isHit];
    [this.#events, this.#length, this.#isHit] = [[], 0, false];
    if (this.#isBehind) {
      if (this.#wire.backlog === 0) this.begin();
      return false;
    }
    if (events.length === 0) return false;
    const time = dt === undefined ? '' : `"dt":${Math.min(dt, LONGEST_DT)},`;
    this.#isBehind =
      this.#wire.backlog > LINK_LIMITS.backlogBytes ||
      !this.#wire.send(`{"type":"events",${time}"events":[${events.join()}]}`);
    return isHit && !this.#isBehind;
  }

  set(key: string, value: unknown): void {
    this.agent.node = BY_USER;
    this.agent.blackboard.set(key, value);
    this.agent.node = OUTSIDE;
    this.flush();
  }

  /** A task has thrown, which cuts the tick short and leaves it and all above it running. */
  threw(error: unknown): void {
    this.log(this.agent.node, 'fault', describeError(error));
    this.#leaveRunning();
  }

  enter(node: number, starting: boolean): undefined {
    this.#open.push(node);
    this.#add([starting ? 'start' : 'resume', node]);
    this.#check(node, starting ? 'start' : 'tick');
    this.probe?.enter(node, starting);
  }

  result(node: number, status: Status): void {
    this.#open.pop();
    this.#add([STATUS_LETTERS[status], node]);
    if (status !== Status.Running) this.#check(node, status === Status.Succeeded ? 'success' : 'failure');
    this.probe?.result(node, status);
  }

  halt(node: number, by: number): void {
    this.#add(['halt', node, by]);
    this.#check(node, 'halt');
    this.probe?.halt(node, by);
  }

  write(node: number, key: string, value: unknown, old?: unknown): void {
    this.#addWrite(node, key, value);
    this.probe?.write(node, key, value, old);
  }

  #addWrite(node: number, key: string, value: unknown): void {
    const [name, json] = [wireName(key), wireValue(value ?? null)];
    this.#add(
      value === undefined ? ['delete', node, name] : `["write",${node},${JSON.stringify(name)},${json}]`,
    );
    if (this.#stops.hitsKey(name, json)) this.#isHit = true;
  }

  timer(node: number, { length, unit, lingers = false }: Timer): void {
    if (Number.isFinite(length)) this.#add(['timer', node, length, unit, lingers]);
  }

  /** JSON has only finite numbers. A score that is not a number rules its child out, as 0 does. */
  scores(node: number, scores: readonly number[]): void {
    const finite = scores.map((score) => Math.max(-Number.MAX_VALUE, Math.min(score || 0, Number.MAX_VALUE)));
    this.#add(['scores', node, finite]);
  }

  event(name: string, value: unknown): void {
    this.#add(`["event",${JSON.stringify(wireName(name))},${wireValue(value)}]`);
  }

  log(node: number, level: LogLevel, text: unknown): void {
    const line = typeof text === 'string' ? text : wireValue(text);
    this.#add(['log', node, level, line.slice(0, LINK_LIMITS.valueLength)]);
    if (level === 'fault' || level === 'break') this.#isHit = true;
  }

  #leaveRunning(): void {
    for (const node of this.#open.splice(0).toReversed()) this.#add(['R', node]);
  }

  #check(node: number, trigger: WireStop['on']): void {
    if (this.#stops.hitsNode(node, trigger)) this.#isHit = true;
  }

  #add(event: WireEvent | string): void {
    if (this.#isBehind) return;
    const json = typeof event === 'string' ? event : JSON.stringify(event);
    this.#events.push(json);
    this.#isBehind = (this.#length += json.length) > LINK_LIMITS.messageBytes;
  }
}
