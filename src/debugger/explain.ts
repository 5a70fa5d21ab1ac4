import { OUTSIDE } from '../engine/events.ts';
import type { Instance } from '../engine/outline.ts';
import { SKIPPED, Status } from '../engine/status.ts';
import { nodeOnStage } from '../simulation/stage.ts';
import type { Cursor } from './cursor.ts';
import { EventKind, packEvent } from './event-word.ts';
import { type Frame, IDLE, WAS_SKIPPED } from './frame.ts';
import type { Recording } from './recording.ts';
import { type NodeAddress, eventsBack, indexOnStage } from './scan.ts';
import { type Phrase, TickStory, decider, runningChildren } from './tick-story.ts';
import { type Visit, visitAround } from './visit.ts';

export type { Phrase };

const MOST_NAMES = 3;
const ENDED = { [Status.Succeeded]: 'Succeeded', [Status.Failed]: 'Failed', [SKIPPED]: 'Skipped' } as const;

/** "A", "A and B", or "A, B and 4 more". */
function listOf(names: readonly Phrase[]): Phrase[] {
  const shown =
    names.length > MOST_NAMES
      ? [...names.slice(0, MOST_NAMES - 1), `${names.length - MOST_NAMES + 1} more`]
      : names;
  return shown.flatMap((name, at) => (at === 0 ? [name] : [at === shown.length - 1 ? ' and ' : ', ', name]));
}

function lastStart(recording: Recording, address: NodeAddress, upTo: Cursor): Cursor | undefined {
  const [start] = eventsBack(recording, upTo, ({ opening }) => {
    const node = indexOnStage(opening.stage, address);
    return node === undefined ? undefined : (word) => word === packEvent(EventKind.Start, node);
  });
  return start?.cursor;
}

/** A node that is not idle, the tick of its latest event, and its child on the way to the node in question. */
interface Active {
  readonly above: Instance;
  readonly branch: Instance;
  readonly tick: number;
}

/** The nearest above the node that has had an event since that tick began. */
function activeAbove(frame: Frame, node: number, since = 0): Active | undefined {
  const { instance } = nodeOnStage(frame.stage, node)!;
  for (let branch = instance; branch.parent; branch = branch.parent) {
    const index = node - instance.index + branch.parent.index;
    if (frame.touchedAt[index]! < since) continue;
    if (frame.statuses[index] !== IDLE || frame.halted[index] === WAS_SKIPPED)
      return { above: branch.parent, branch, tick: frame.touchedAt[index]! };
  }
  return undefined;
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
    ...story.turningPoint(rival),
    ', which ended ',
    story.link(halt.by),
    '.',
  ];
}

function whyRunning(story: TickStory, address: NodeAddress, visit: Visit, cursor: Cursor): Phrase[] {
  if (visit.left === undefined && visit.children.length === 0)
    return [visit.starting ? 'About to start' : 'About to go on', ', at the cursor.'];
  const start = lastStart(story.recording, address, cursor);
  const since = start ? ['Running since ', { cursor: start }] : ['Running'];
  if (visit.left === undefined) return [...since, '; the cursor is inside it.'];
  const awaited = runningChildren(visit).map((child) => story.link(decider(child).node));
  if (awaited.length > 0) return [...since, ', waiting for ', ...listOf(awaited), '.'];
  const last = visit.children.at(-1);
  return last
    ? [...since, ': ', ...story.outcome(last), ', and ', story.link(visit.node), ' goes on in the next tick.']
    : [...since, ': it has not finished yet.'];
}

function whyEnded(story: TickStory, visit: Visit, childStatuses: readonly number[]): Phrase[] {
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
  const { length } = childStatuses;
  return length > 1 && childStatuses.every((status) => status === visit.status)
    ? [
        ...opening,
        ` because ${length === 2 ? 'both' : `all ${length}`} of its children ${visit.status === SKIPPED ? 'were' : 'did'}.`,
      ]
    : [...opening, ...story.cause(visit), '.'];
}

/** The nearest active node above or, if its turn is past, one that stopped short of it in the cursor's own tick. */
function decidingAbove(
  recording: Recording,
  cursor: Cursor,
  frame: Frame,
  node: number,
  address: NodeAddress,
): Active | undefined {
  const nearest = activeAbove(frame, node);
  const present = activeAbove(frame, node, cursor.tick);
  if (!present || present.above === nearest?.above || cursor.tick <= recording.start.tick) return nearest;
  const story = new TickStory(recording, cursor.tick, cursor);
  const visit = story.visitOf({ ...address, key: present.above.key });
  const last = visit?.left === undefined ? undefined : visit.children.at(-1);
  return last && story.instance(last.node).index < present.branch.index ? present : nearest;
}

/** `presentOpening` begins a reason from the cursor's own tick. */
function whyIdle(
  recording: Recording,
  cursor: Cursor,
  active: Active | undefined,
  address: NodeAddress,
  presentOpening = 'Not reached: ',
): Phrase[] {
  if (!active) return [cursor.tick === 0 ? 'Not reached: the run has not started.' : 'Not reached yet.'];
  const { above, branch, tick } = active;
  const story = new TickStory(recording, tick, cursor);
  if (story.tick <= recording.start.tick) return ['Not reached, for a reason that is no longer recorded.'];
  const visit = story.visitOf({ ...address, key: above.key });
  const own = indexOnStage(story.stage, { ...address, key: branch.key });
  if (!visit || own === undefined) return ['Not reached since it was added.'];
  const halted = story.events.findLastIndex((event) => event.kind === 'halt' && event.node === own) + 1;
  if (halted > 0) return ['Idle since ', story.link(own), ' was halted at ', story.moment(halted), '.'];
  if (visit.left === undefined)
    return ['Not reached yet: the cursor is inside ', story.link(visit.node), '.'];
  const opening = tick < cursor.tick ? ['Not reached at ', story.moment(visit.left), ': '] : [presentOpening];
  const last = visit.children.at(-1);
  if (!last && visit.reason) return [...opening, ...story.outcome(visit), `, as ${visit.reason}.`];
  if (!last)
    return [
      ...opening,
      ...story.outcome(visit),
      visit.forced
        ? ', as was forced.'
        : above.type.ownReason
          ? `, as ${above.type.ownReason}.`
          : ' without running it.',
    ];
  // A node that gives each child an argument, such as a weight, picks one of them.
  if (last.node > own || above.type.rest?.perChild)
    return [...opening, story.link(visit.node), ' went to ', story.link(last.node), ' instead.'];
  const deciding = decider(last);
  if (last.status === Status.Running)
    return [...opening, story.link(deciding.node), ' is still running before it.'];
  return [...opening, ...story.outcome(deciding), ' before it', ...story.aside(deciding), '.'];
}

/** Why a node is in the state that the frame shows, in a sentence or two. It rests on events alone, so it holds for any dialect. */
export function explain(recording: Recording, cursor: Cursor, frame: Frame, address: NodeAddress): Phrase[] {
  const node = indexOnStage(frame.stage, address);
  if (node === undefined) return ['Not part of this run.'];
  if (frame.statuses[node] === IDLE && frame.halted[node] !== WAS_SKIPPED) {
    const active = decidingAbove(recording, cursor, frame, node, address);
    if (!frame.halted[node]) return whyIdle(recording, cursor, active, address);
    // Once the branch has started again, the halt alone is not why the node is idle.
    const restart = active && lastStart(recording, { ...address, key: active.above.key }, cursor);
    if (restart && restart.tick > frame.touchedAt[node]!) {
      const halt = whyHalted(new TickStory(recording, frame.touchedAt[node]!, cursor), address);
      return [...halt, ' ', ...whyIdle(recording, cursor, active, address, 'Not reached now: ')];
    }
  }
  const story = new TickStory(recording, frame.touchedAt[node]!, cursor);
  if (frame.halted[node] && frame.halted[node] !== WAS_SKIPPED) return whyHalted(story, address);
  const visit = story.visitOf(address);
  if (!visit) return ['It last ran in a tick that is no longer recorded.'];
  if (frame.statuses[node] === Status.Running) return whyRunning(story, address, visit, cursor);
  const { children, index } = nodeOnStage(frame.stage, node)!.instance;
  return whyEnded(
    story,
    visit,
    children.map((child) => frame.statuses[node + child.index - index]!),
  );
}
