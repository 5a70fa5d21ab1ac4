import { OUTSIDE } from '../engine/events.ts';
import type { Instance } from '../engine/outline.ts';
import { SKIPPED, Status } from '../engine/status.ts';
import { accessesOf } from '../model/keys.ts';
import { type Stage, nodeOnStage } from '../simulation/stage.ts';
import type { Cursor } from './cursor.ts';
import { EventKind, packEvent } from './event-word.ts';
import { type Frame, IDLE, WAS_SKIPPED } from './frame.ts';
import { flagsAt } from './lanes.ts';
import type { Recording } from './recording.ts';
import { type NodeAddress, addressOf, eventsBack, eventsOfTick, indexOnStage } from './scan.ts';
import { type Visit, visitAround, visitsOf } from './visit.ts';

/** Words, a node to link to, or a moment to link to as "tick N". */
export type Phrase = string | { readonly instance: Instance } | { readonly cursor: Cursor };

const PAST = {
  [Status.Running]: 'started',
  [Status.Succeeded]: 'succeeded',
  [Status.Failed]: 'failed',
  [SKIPPED]: 'was skipped',
} as const;
const ENDED = { [Status.Succeeded]: 'Succeeded', [Status.Failed]: 'Failed', [SKIPPED]: 'Skipped' } as const;
const LONGEST_VALUE = 40;

/** The visit, deep down, whose result became this one's. */
function decider(visit: Visit): Visit {
  const last = visit.children.findLast(
    ({ status }) => (status === Status.Running) === (visit.status === Status.Running),
  );
  return last && !visit.forced && !visit.fault ? decider(last) : visit;
}

function leavesOf(visit: Visit): Visit[] {
  return visit.children.length === 0 ? [visit] : visit.children.flatMap(leavesOf);
}

/** The events of one tick up to a point, read as cause and effect. */
class TickStory {
  readonly recording: Recording;
  readonly tick: number;
  readonly stage: Stage;
  readonly events: ReturnType<typeof eventsOfTick>;
  readonly visits: readonly Visit[];

  constructor(recording: Recording, tick: number, cursor: Cursor) {
    this.recording = recording;
    this.tick = tick;
    this.stage = recording.chunkAt(tick).opening.stage;
    this.events = eventsOfTick(recording, tick === cursor.tick ? cursor : recording.endOf(tick));
    this.visits = visitsOf(this.events);
  }

  instance(node: number): Instance {
    return nodeOnStage(this.stage, node)!.instance;
  }

  link(node: number): Phrase {
    return { instance: this.instance(node) };
  }

  moment(count: number): Phrase {
    return { cursor: { tick: this.tick, count } };
  }

  visitOf(address: NodeAddress): Visit | undefined {
    const node = indexOnStage(this.stage, address);
    return this.visits.findLast((visit) => visit.node === node);
  }

  /** "HasAmmo failed". */
  outcome(visit: Visit): Phrase[] {
    return [this.link(visit.node), ` ${PAST[visit.status ?? Status.Running]}`];
  }

  /** " because HasAmmo failed", unless the visit decided by itself. */
  cause(visit: Visit): Phrase[] {
    const deciding = visit.status === Status.Running ? this.#trigger(visit) : decider(visit);
    return deciding && deciding !== visit
      ? [' because ', ...this.outcome(deciding), ...this.values(deciding)]
      : [];
  }

  /** " (health was 20)", for a leaf that reads the blackboard, or the reason that the node gave. */
  values({ node, entered, children, reason }: Visit): Phrase[] {
    if (reason) return [`, as ${reason}`];
    const { agent, instance } = nodeOnStage(this.stage, node)!;
    // Ports may name keys of another scope, or ones that a stub never reads. Such nodes give their own reasons.
    const keys =
      children.length > 0 || instance.args.length === 0
        ? []
        : accessesOf(instance.node, this.stage.dialect).flatMap(([key, access]) =>
            access === 'read' ? [key] : [],
          );
    if (keys.length === 0) return [];
    const board = this.recording.frameAt({ tick: this.tick, count: entered }).boards[agent]!;
    const shown = (value: string): string =>
      value.length > LONGEST_VALUE ? `${value.slice(0, LONGEST_VALUE)}…` : value;
    return [
      ` (${keys.map((key) => `${key} was ${shown(JSON.stringify(board.get(key)?.value ?? null))}`).join(', ')})`,
    ];
  }

  /** Of the leaves that let a branch start running: one whose result has just changed, or else the first. */
  #trigger(visit: Visit): Visit | undefined {
    const finished = leavesOf(visit).filter(({ status }) => status !== Status.Running);
    const hasChanged = ({ node, status }: Visit): boolean => {
      const before = flagsAt(this.recording, addressOf(this.stage, node)!, this.tick - 1);
      return before !== 0 && !(before & (1 << status!));
    };
    return finished.find(hasChanged) ?? finished[0];
  }
}

function whyHalted(story: TickStory, address: NodeAddress): Phrase[] {
  const node = indexOnStage(story.stage, address)!;
  const count = story.events.findLastIndex((event) => event.kind === 'halt' && event.node === node) + 1;
  const halt = story.events[count - 1];
  if (halt?.kind !== 'halt') return ['Halted in a tick that is no longer recorded.'];
  const opening = ['Halted at ', story.moment(count), ': '];
  if (halt.by === OUTSIDE) return [...opening, 'it was stopped from outside the tree, as by an edit.'];
  const halter =
    story.visits.findLast((visit) => visit.node === halt.by && visit.entered < count) ??
    visitAround(story.visits, count);
  if (halter?.forced) return [...opening, 'the result of ', story.link(halter.node), ' was forced.'];
  if (halter?.fault) return [...opening, story.link(halter.node), ` had an error. ${halter.fault}`];
  if (halter?.reason && halter.children.length === 0)
    return [...opening, story.link(halter.node), ` stopped it, as ${halter.reason}.`];
  const rival = halter?.children.findLast(({ left = Infinity }) => left < count);
  if (!rival)
    return [
      ...opening,
      story.link(halt.by),
      ` stopped it${story.instance(halt.by).type.ownReason ? `, as ${story.instance(halt.by).type.ownReason}` : ''}.`,
    ];
  if (rival.status === Status.Running && rival.node < node)
    return [
      ...opening,
      story.link(rival.node),
      ' has higher priority, and started',
      ...story.cause(rival),
      '.',
    ];
  return [
    ...opening,
    ...story.outcome(rival),
    ...story.values(rival),
    ...story.cause(rival),
    ', which ended ',
    story.link(halt.by),
    '.',
  ];
}

function whyRunning(story: TickStory, address: NodeAddress, visit: Visit, cursor: Cursor): Phrase[] {
  if (visit.left === undefined && visit.children.length === 0)
    return [visit.starting ? 'About to start' : 'About to go on', ', at the cursor.'];
  const [start] = eventsBack(story.recording, cursor, ({ opening }) => {
    const node = indexOnStage(opening.stage, address);
    return node === undefined ? undefined : (word) => word === packEvent(EventKind.Start, node);
  });
  const since = start ? ['Running since ', { cursor: start.cursor }] : ['Running'];
  if (visit.left === undefined) return [...since, '; the cursor is inside it.'];
  const waiting = decider(visit);
  if (waiting !== visit) return [...since, ', waiting for ', story.link(waiting.node), '.'];
  const last = visit.children.at(-1);
  return last
    ? [...since, ': ', ...story.outcome(last), ', and it goes on in the next tick.']
    : [...since, ': it has not finished yet.'];
}

function whyEnded(story: TickStory, visit: Visit): Phrase[] {
  const opening = [`${ENDED[visit.status as keyof typeof ENDED]} at `, story.moment(visit.left!)];
  if (visit.forced) return [...opening, ', because that result was forced.'];
  if (visit.fault) return [...opening, ` with an error. ${visit.fault}`];
  if (visit.reason) return [...opening, `, as ${visit.reason}.`];
  const { children, type } = story.instance(visit.node);
  if (children.length === 0)
    return [
      ...opening,
      ...story.values(visit),
      type.role === 'task' ? ': that is what the task returned.' : '.',
    ];
  if (visit.children.length === 0)
    return [...opening, type.ownReason ? `, as ${type.ownReason}.` : ', without running a child.'];
  const isUnanimous =
    children.length > 1 &&
    visit.children.length === children.length &&
    visit.children.every(({ status }) => status === visit.status);
  return isUnanimous
    ? [
        ...opening,
        `, because all ${children.length} of its children ${visit.status === SKIPPED ? 'were' : 'did'}.`,
      ]
    : [...opening, ...story.cause(visit), '.'];
}

function whyIdle(recording: Recording, cursor: Cursor, frame: Frame, address: NodeAddress): Phrase[] {
  const node = indexOnStage(frame.stage, address)!;
  const { instance } = nodeOnStage(frame.stage, node)!;
  const offset = node - instance.index;
  let [branch, above] = [instance, instance.parent];
  const isActive = ({ index }: Instance): boolean =>
    frame.statuses[index + offset] !== IDLE || frame.halted[index + offset] === WAS_SKIPPED;
  for (; above && !isActive(above); [branch, above] = [above, above.parent]);
  if (!above) return ['Not reached: the run has not started.'];
  const story = new TickStory(recording, frame.touchedAt[above.index + offset]!, cursor);
  const visit = story.visitOf({ ...address, key: above.key });
  const own = indexOnStage(story.stage, { ...address, key: branch.key });
  if (!visit || own === undefined) return ['Not reached since it was added.'];
  if (visit.left === undefined)
    return ['Not reached yet: the cursor is inside ', story.link(visit.node), '.'];
  const last = visit.children.at(-1);
  if (!last && visit.reason) return ['Not reached: ', ...story.outcome(visit), `, as ${visit.reason}.`];
  if (!last)
    return [
      'Not reached: ',
      ...story.outcome(visit),
      visit.forced
        ? ', as was forced.'
        : above.type.ownReason
          ? `, as ${above.type.ownReason}.`
          : ' without running it.',
    ];
  if (last.node > own)
    return ['Not reached: ', story.link(visit.node), ' went to ', story.link(last.node), ' instead.'];
  const deciding = decider(last);
  if (last.status === Status.Running)
    return ['Not reached: ', story.link(deciding.node), ' is still running before it.'];
  return ['Not reached: ', ...story.outcome(deciding), ...story.values(deciding), ' before it.'];
}

/** Why a node is in the state that the frame shows, in one sentence. It rests on events alone, so it holds for any dialect. */
export function explain(recording: Recording, cursor: Cursor, frame: Frame, address: NodeAddress): Phrase[] {
  const node = indexOnStage(frame.stage, address);
  if (node === undefined) return ['Not part of this run.'];
  if (frame.statuses[node] === IDLE && !frame.halted[node]) return whyIdle(recording, cursor, frame, address);
  const story = new TickStory(recording, frame.touchedAt[node]!, cursor);
  if (frame.halted[node] && frame.halted[node] !== WAS_SKIPPED) return whyHalted(story, address);
  const visit = story.visitOf(address);
  if (!visit) return ['It last ran in a tick that is no longer recorded.'];
  return frame.statuses[node] === Status.Running
    ? whyRunning(story, address, visit, cursor)
    : whyEnded(story, visit);
}
