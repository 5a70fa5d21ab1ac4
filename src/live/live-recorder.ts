import { Frame } from '../debugger/frame.ts';
import { Nesting } from '../debugger/nesting.ts';
import { Recording } from '../debugger/recording.ts';
import { OUTSIDE } from '../engine/events.ts';
import { outlineTree } from '../engine/outline.ts';
import { Status, statusOfLetter } from '../engine/status.ts';
import { entryTree } from '../model/lookup.ts';
import { memoByIdentity } from '../model/memo.ts';
import type { NodeSet } from '../model/node-type.ts';
import { InputError } from '../model/problem.ts';
import type { Project } from '../model/project.ts';
import { findErrors, runBlockers, shapeFaults } from '../model/validate.ts';
import type { RunSetup } from '../simulation/run-setup.ts';
import type { GameMessage, WireEvent } from './protocol.ts';
import { withoutWorld } from './without-world.ts';

const MOST_EARLY = 1000;

type Message<Type> = Extract<GameMessage, { type: Type }>;

/** Throws an `InputError` if the game cannot really be running this project. */
export function liveSetup(
  gameProject: Project,
  dialect: NodeSet,
  agent: string,
  unwatched?: readonly number[],
  knowsSkips = true,
): RunSetup {
  const project = withoutWorld(gameProject);
  const entry = entryTree(project, dialect);
  const [blocker] =
    entry && 'readRunning' in dialect
      ? shapeFaults(project, [entry], dialect)
      : runBlockers(project, dialect, findErrors(project, dialect));
  if (blocker) throw new InputError(blocker.code, `The game sent a tree that cannot run. ${blocker.message}`);
  const outline = outlineTree(project, entry!, dialect);
  return {
    project,
    dialect,
    size: outline.length,
    agents: [{ id: agent, name: agent, outline, offset: 0, unwatched, hidesSkips: !knowsSkips || undefined }],
  };
}

function openingFrame(setup: RunSetup, { blackboard, running }: Message<'watching'>): Frame {
  const frame = Frame.opening({ setup, blackboards: [new Map(blackboard)] });
  for (const node of running) if (node < setup.size) frame.statuses[node] = Status.Running;
  return frame;
}

const nestingOf = memoByIdentity((setup: RunSetup) => new Nesting(setup));

/** The highest index among the nodes that the event names. */
function lastNodeOf(event: WireEvent): number {
  if (event[0] === 'event') return OUTSIDE;
  return event[0] === 'halt' ? Math.max(event[1], event[2]) : event[1];
}

function isEntry([kind]: WireEvent): boolean {
  return kind === 'start' || kind === 'resume';
}

function isResult([kind]: WireEvent): boolean {
  return kind === 'R' || kind === 'S' || kind === 'F';
}

function checkTick(setup: RunSetup, events: readonly WireEvent[]): void {
  const nesting = nestingOf(setup);
  let fault: string | undefined;
  nesting.beginTick();
  for (const event of events) {
    if (event[0] === 'event') continue;
    if (isEntry(event)) fault ??= nesting.enter(event[1]);
    else if (isResult(event)) fault ??= nesting.result(event[1]);
    else if (event[0] === 'halt') nesting.halt(event[1]);
  }
  fault ??= nesting.endTick();
  if (fault) throw new InputError('live', `The game reported a tick in which ${fault}`);
}

/** Writes what a game reports of one agent into a recording. */
export class LiveRecorder {
  readonly recording: Recording;
  /** Events between ticks that came before the present chunk had a tick to add them to. */
  #early: WireEvent[] = [];

  constructor(setup: RunSetup, start: Message<'watching'>) {
    this.recording = new Recording(openingFrame(setup, start));
  }

  get setup(): RunSetup {
    return this.recording.lastChunk.opening.setup;
  }

  /** Resumes after an edit, a gap or a restart, from the state that the game reports. */
  restart(setup: RunSetup, start: Message<'watching'>): void {
    this.#early = [];
    this.recording.startChunkFrom(openingFrame(setup, start));
  }

  /** Throws an `InputError`, and adds nothing, if the tree could not have given the events. */
  add({ dt, events: reported }: Message<'events'>): void {
    const { recording, setup } = this;
    // Entries and results without a `dt` are from a tick during which the agent was disposed of.
    const events =
      dt === undefined ? reported.filter((event) => !isEntry(event) && !isResult(event)) : reported;
    if (events.some((event) => lastNodeOf(event) >= setup.size)) {
      throw new InputError('live', 'The game reported a node that its tree does not have.');
    }
    checkTick(setup, events);
    if (dt !== undefined && recording.lastChunk.isFull) recording.startChunk({ setup, blackboards: [] });
    if (dt !== undefined) recording.beginTick(dt);
    // A game that never ticks the agent must not grow this without end.
    else if (recording.lastChunk.tickStarts.length === 0 || recording.lastChunk.isOverfull)
      return void (this.#early = [...this.#early, ...events].slice(-MOST_EARLY));
    for (const event of [...this.#early.splice(0), ...events]) this.#record(event);
  }

  #record(event: WireEvent): void {
    const { recording } = this;
    if (event[0] === 'event')
      return recording.detail({ kind: 'event', node: OUTSIDE, agent: 0, name: event[1], value: event[2] });
    const node = event[1];
    switch (event[0]) {
      case 'start':
      case 'resume':
        return recording.enter(node, event[0] === 'start');
      case 'halt':
        return recording.detail({ kind: 'halt', node, by: Math.max(event[2], OUTSIDE) });
      case 'write':
      case 'delete':
        return recording.detail({ kind: 'write', node, agent: 0, key: event[2], value: event[3] });
      case 'log':
        return recording.detail({ kind: 'log', node, agent: 0, level: event[2], text: event[3] });
      case 'scores':
        return recording.detail({ kind: 'scores', node, scores: event[2] });
      case 'timer':
        return recording.detail({
          kind: 'timer',
          node,
          timer: { length: event[2], unit: event[3], lingers: event[4] },
        });
      default:
        return recording.result(node, statusOfLetter(event[0]));
    }
  }
}
