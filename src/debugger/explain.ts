import { BY_USER, OUTSIDE } from '../engine/events.ts';
import { type Instance, pathTo } from '../engine/outline.ts';
import { SKIPPED, Status } from '../engine/status.ts';
import { nodeInSetup } from '../simulation/run-setup.ts';
import type { Cursor } from './cursor.ts';
import { EventKind, kindOfEvent, subjectOfEvent } from './event-word.ts';
import { explainChange } from './explain-changes.ts';
import { choiceMade, groundsOf, ruledOut } from './explain-choice.ts';
import { whyUnknown } from './explain-unwatched.ts';
import { type Frame, IDLE, WAS_SKIPPED } from './frame.ts';
import { lastWordOf } from './lanes.ts';
import type { Recording } from './recording.ts';
import { type NodeAddress, addressOf, eventsBack, indexInSetup } from './scan.ts';
import { isService } from './services.ts';
import {
  type Phrase,
  TickStory,
  decider,
  readsExpression,
  runningChildren,
  shortValue,
} from './tick-story.ts';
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

/** With `unended`, a start that a result has followed does not count: a live recording can have gaps. */
function lastStart(
  recording: Recording,
  address: NodeAddress,
  upTo: Cursor,
  unended = false,
): Cursor | undefined {
  const kinds = unended ? [EventKind.Start, EventKind.Succeeded, EventKind.Failed] : [EventKind.Start];
  const [last] = eventsBack(recording, upTo, ({ opening }) => {
    const node = indexInSetup(opening.setup, address);
    return node === undefined
      ? undefined
      : (word) => subjectOfEvent(word) === node && kinds.some((kind) => kind === kindOfEvent(word));
  });
  return last?.event.kind === 'enter' ? last.cursor : undefined;
}

/** A node that is not idle, the tick of its latest event, and its child on the way to the node in question. */
interface Active {
  readonly above: Instance;
  readonly branch: Instance;
  readonly tick: number;
}

/** The nearest above the node that has had an event since that tick began. */
function activeAbove(frame: Frame, node: number, since = 0): Active | undefined {
  const { instance } = nodeInSetup(frame.setup, node)!;
  for (let branch = instance; branch.parent; branch = branch.parent) {
    const index = node - instance.index + branch.parent.index;
    if (frame.touchedAt[index]! < since) continue;
    if (frame.statuses[index] !== IDLE || frame.halted[index] === WAS_SKIPPED)
      return { above: branch.parent, branch, tick: frame.touchedAt[index]! };
  }
  return undefined;
}

/** The halt that a cursor has just passed. */
function haltCause(recording: Recording, { tick, count }: Cursor, node: number, by: number): Phrase[] {
  if (by === OUTSIDE) return ['it was stopped from outside the tree, as by an edit.'];
  // A node halts its children before it reports its error or its result, so this reads the whole tick.
  const story = new TickStory(recording, tick, recording.endOf(tick));
  const halter =
    story.visits.findLast((visit) => visit.node === by && visit.entered < count) ??
    visitAround(story.visits, count);
  if (halter?.forced) return ['the result of ', story.link(halter.node), ' was forced.'];
  if (halter?.fault) return [story.link(halter.node), ` had an error. ${halter.fault}`];
  const excluded = halter && ruledOut(story, halter, node);
  if (excluded) return excluded;
  const rival = halter?.children.findLast(({ left = Infinity }) => left < count);
  if (!halter || !rival) {
    const reason = halter ? halter.reason : story.instance(by).type.ownReason;
    return [story.link(by), ` stopped it${reason ? `, as ${reason}` : ''}.`];
  }
  const grounds = groundsOf(story, halter, node);
  if (grounds) return [story.link(rival.node), ' took over', grounds, '.'];
  const goesOn = halter.status === Status.Running || rival !== halter.children.at(-1);
  if (goesOn && rival.status === Status.Running && rival.node < node)
    return [story.link(rival.node), ' has higher priority, and started', ...story.cause(rival), '.'];
  const effect = goesOn ? [', so ', story.link(by), ' stopped it.'] : [', which ended ', story.link(by), '.'];
  return [...story.outcome(rival), ...story.turningPoint(rival), ...effect];
}

function whyHalted(story: TickStory, address: NodeAddress): Phrase[] {
  const node = indexInSetup(story.setup, address)!;
  const count = story.events.findLastIndex((event) => event.kind === 'halt' && event.node === node) + 1;
  const halt = story.events[count - 1];
  if (halt?.kind !== 'halt') return ['Halted in a tick that is no longer recorded.'];
  const cause = haltCause(story.recording, { tick: story.tick, count }, node, halt.by);
  return ['Halted at ', story.moment(count), ': ', ...cause];
}

/** How far a node has got, when the cursor is inside it and inside none of its children. */
function workSoFar(story: TickStory, visit: Visit): Phrase[] | undefined {
  if (visit.fault) return [`Has had an error, at the cursor. ${visit.fault}`];
  if (visit.forced) return ['About to end with a forced result, at the cursor.'];
  if (visit.began === story.events.length)
    return [visit.starting ? 'About to start' : 'About to go on', ', at the cursor.'];
  const event = story.events.findLast(({ node }) => node !== BY_USER)!;
  if (event.kind === 'write' && event.node === visit.node) {
    const deed =
      event.value === undefined ? `removed ${event.key}` : `set ${event.key} to ${shortValue(event.value)}`;
    return [`Has just ${deed}, at the cursor.`];
  }
  if (visit.children.length > 0) return undefined;
  if (event.kind !== 'halt' || event.by !== visit.node || event.node === visit.node)
    return ['Has begun its work in this tick; the cursor is inside it.'];
  const cursor = { tick: story.tick, count: story.events.lastIndexOf(event) + 1 };
  return [
    'Has just halted ',
    story.link(event.node),
    ': ',
    ...haltCause(story.recording, cursor, event.node, event.by),
  ];
}

function whyRunning(story: TickStory, address: NodeAddress, visit: Visit, cursor: Cursor): Phrase[] {
  const progress = visit.left === undefined && workSoFar(story, visit);
  if (progress) return progress;
  const start = lastStart(story.recording, address, cursor, true);
  const since = start ? ['Running since ', { cursor: start }] : ['Running'];
  if (visit.left === undefined) return [...since, '; the cursor is inside it.'];
  const awaited = runningChildren(visit).map((child) => story.link(decider(child).node));
  if (awaited.length > 0) return [...since, ', waiting for ', ...listOf(awaited), '.'];
  const last = visit.children.at(-1);
  if (last)
    return [
      ...since,
      ': ',
      ...story.outcome(last),
      ', and ',
      story.link(visit.node),
      ' goes on in the next tick.',
    ];
  if (readsExpression(story.instance(visit.node).type))
    return [...since, ', waiting for its condition', ...story.values(visit), '.'];
  return [...since, visit.reason ? `, as ${visit.reason}.` : ': it has not finished yet.'];
}

function whyEnded(story: TickStory, visit: Visit): Phrase[] {
  const opening = [`${ENDED[visit.status as keyof typeof ENDED]} at `, story.moment(visit.left!)];
  if (visit.forced) return [...opening, ', because that result was forced.'];
  if (visit.fault) return [...opening, ` with an error. ${visit.fault}`];
  const last = visit.children.at(-1);
  if (visit.reason) {
    const before = last ? [' Before that, ', ...story.account(decider(last)), '.'] : [];
    return [...opening, `, as ${visit.reason}.`, ...before];
  }
  const { children, type, index } = story.instance(visit.node);
  if (children.length === 0)
    return [
      ...opening,
      ...story.values(visit),
      type.role === 'task' ? ': that is what the task returned.' : '.',
    ];
  if (!last) return [...opening, ', without running a child.'];
  const { statuses } = story.recording.frameAt({ tick: story.tick, count: visit.left! });
  const { length } = children;
  const didSo = (child: Instance): boolean =>
    !isService(child) && statuses[visit.node + child.index - index] === visit.status;
  return length > 1 && children.every(didSo)
    ? [...opening, ` because ${length === 2 ? 'both' : `all ${length}`} of its children did.`]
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
  const own = indexInSetup(story.setup, { ...address, key: branch.key });
  if (!visit || own === undefined) return ['Not reached since it was added.'];
  const halted = story.events.findLastIndex((event) => event.kind === 'halt' && event.node === own) + 1;
  if (halted > 0) return ['Idle since ', story.link(own), ' was halted at ', story.moment(halted), '.'];
  if (story.instance(own).parent?.key !== above.key || visit.children.some(({ node }) => node === own))
    return ['Not reached since the tree was edited.'];
  if (visit.left === undefined)
    return ['Not reached yet: the cursor is inside ', story.link(visit.node), '.'];
  const opening = tick < cursor.tick ? ['Not reached at ', story.moment(visit.left), ': '] : [presentOpening];
  const excluded = ruledOut(story, visit, own);
  if (excluded) return [...opening, ...excluded];
  const last = visit.children.at(-1);
  if (!last) {
    const reason = visit.reason ? `, as ${visit.reason}.` : ' without running it.';
    const ending = visit.forced ? ', as was forced.' : visit.fault ? ' with an error.' : reason;
    return [...opening, ...story.outcome(visit), ending];
  }
  const position = story.instance(visit.node).children.indexOf(story.instance(last.node));
  if (isService(branch))
    return [...opening, story.link(visit.node), ' starts its service only at intervals.'];
  if (last.node > own || position >= (above.type.choosesFrom ?? Infinity)) {
    const grounds = groundsOf(story, visit, own) ?? '';
    return [...opening, story.link(visit.node), ' went to ', story.link(last.node), ` instead${grounds}.`];
  }
  const deciding = decider(last);
  if (last.status === Status.Running)
    return [...opening, story.link(deciding.node), ' is still running before it.'];
  return [...opening, ...story.outcome(deciding), ' before it', ...story.aside(deciding), '.'];
}

/** Says so if a composite above the node goes on from a later child, and so does not tick the node again. */
function whyNotAsked(recording: Recording, cursor: Cursor, frame: Frame, node: number): Phrase[] | undefined {
  const { statuses, touchedAt, setup } = frame;
  const { instance } = nodeInSetup(setup, node)!;
  const offset = node - instance.index;
  const isPassedOver = ({ index, parent }: Instance): boolean => {
    const above = offset + parent!.index;
    const isCurrent = statuses[above] === Status.Running || touchedAt[above] === cursor.tick;
    return isCurrent && touchedAt[above]! > touchedAt[offset + index]!;
  };
  const branch = pathTo(instance).slice(1).findLast(isPassedOver);
  if (!branch?.parent?.type.resumes || touchedAt[node] === 0) return undefined;
  const story = new TickStory(recording, touchedAt[offset + branch.parent.index]!, cursor);
  const first = story.visitOf(addressOf(setup, offset + branch.parent.index)!)?.children[0];
  if (!first || story.setup !== setup) return undefined;
  // A composite that starts again clears its children's results, even one that keeps its place.
  const hasHadItsTurn =
    statuses[offset + branch.index] !== IDLE || frame.halted[offset + branch.index] === WAS_SKIPPED
      ? statuses[node] !== IDLE || frame.halted[node] === WAS_SKIPPED
      : branch.parent.type.resumes === 'always' && first.node > node;
  if (!hasHadItsTurn) return undefined;
  const verb = (first.status ?? Status.Running) === Status.Running ? ' resumes at ' : ' resumed at ';
  const since = { cursor: lastWordOf(recording, addressOf(setup, node)!, touchedAt[node]!) };
  return [
    'Not asked since ',
    since,
    ', because ',
    { instance: branch.parent },
    verb,
    story.link(first.node),
    '.',
  ];
}

/** Why a node is in the state that the frame shows, in a sentence or two. It rests on events alone, so it holds for any dialect. */
export function explain(recording: Recording, cursor: Cursor, frame: Frame, address: NodeAddress): Phrase[] {
  const node = indexInSetup(frame.setup, address);
  if (node === undefined) return ['Not part of this run.'];
  if (frame.setup.isTickless) return explainChange(recording, cursor, frame, node);
  const unknown = whyUnknown(frame, node);
  if (unknown) return unknown;
  if (frame.statuses[node] === IDLE && frame.halted[node] !== WAS_SKIPPED) {
    if (frame.setup.agents[0]!.hidesSkips)
      return frame.halted[node]
        ? whyHalted(new TickStory(recording, frame.touchedAt[node]!, cursor), address)
        : ['Not reached, or skipped: the source does not say which.'];
    const active = decidingAbove(recording, cursor, frame, node, address);
    if (!frame.halted[node])
      return whyNotAsked(recording, cursor, frame, node) ?? whyIdle(recording, cursor, active, address);
    // Once the branch has started again, the halt alone is not why the node is idle.
    const restart = active && lastStart(recording, { ...address, key: active.above.key }, cursor);
    if (restart && restart.tick > frame.touchedAt[node]!) {
      const halt = whyHalted(new TickStory(recording, frame.touchedAt[node]!, cursor), address);
      return [...halt, ' ', ...whyIdle(recording, cursor, active, address, 'Not reached now: ')];
    }
  }
  // A game says which nodes are running when the editor attaches to it, but not since when.
  if (frame.touchedAt[node] === 0) return ['Running, as the game has reported.'];
  const story = new TickStory(recording, frame.touchedAt[node]!, cursor);
  if (frame.halted[node] && frame.halted[node] !== WAS_SKIPPED) return whyHalted(story, address);
  const visit = story.visitOf(address);
  const choice = visit ? choiceMade(story, visit) : [];
  if (visit && frame.statuses[node] === Status.Running)
    return [...whyRunning(story, address, visit, cursor), ...choice];
  const ended = visit
    ? [...whyEnded(story, visit), ...choice]
    : ['It last ran in a tick that is no longer recorded.'];
  if (visit?.isService && visit.parent)
    return [...ended, ' It is a service, so ', story.link(visit.parent.node), ' ignores its result.'];
  const notAsked = whyNotAsked(recording, cursor, frame, node);
  return notAsked ? [...ended, ' ', ...notAsked] : ended;
}
