// Explains a node in a run without ticks. It says what was reported and when, and never why.
import { STATUS_WORDS, Status } from '../engine/status.ts';
import { nodeInSetup } from '../simulation/run-setup.ts';
import { formatSeconds } from './changes.ts';
import type { Cursor } from './cursor.ts';
import { type Frame, IDLE } from './frame.ts';
import type { Recording } from './recording.ts';
import { eventsOfTick } from './scan.ts';
import type { Phrase } from './tick-story.ts';

function lastChange(recording: Recording, cursor: Cursor, frame: Frame, node: number): Phrase[] {
  const tick = frame.touchedAt[node]!;
  if (tick <= recording.start.tick) return ['a time that is no longer recorded'];
  const events = eventsOfTick(recording, tick === cursor.tick ? cursor : recording.endOf(tick));
  return [{ cursor: { tick, count: events.findLastIndex((event) => event.node === node) + 1 } }];
}

export function explainChange(recording: Recording, cursor: Cursor, frame: Frame, node: number): Phrase[] {
  const { setup, statuses, touchedAt } = frame;
  const own = recording.chunks.filter(({ opening }) => opening.setup === setup);
  const first = own[0]?.firstTick ?? cursor.tick;
  if (setup.isGap) {
    const [from, to] = [first - 1, own.at(-1)!.lastTick].map((tick) =>
      formatSeconds(recording.timeAt(tick), 2),
    );
    return [`Not known: changes were lost between about ${from} and ${to}.`];
  }
  const status = statuses[node] as Status | typeof IDLE;
  if (touchedAt[node] === 0) {
    const start = recording.chunkAt(first - 1).opening.setup.isGap ? 'the gap' : 'the recording began';
    if (status === IDLE) return [`No change has been reported since ${start}.`];
    if (status === Status.Running)
      return [`Running, with no change since ${start}. When it started is not known.`];
    return [`It had ${STATUS_WORDS[status]}, with no change since ${start}. When it ended is not known.`];
  }
  const when = lastChange(recording, cursor, frame, node);
  if (frame.halted[node]) return ['Halted at ', ...when, '. What halted it is not reported.'];
  if (status === IDLE) return ['Idle. Its last change was at ', ...when, '.'];
  const { children } = nodeInSetup(setup, node)!.instance;
  const states = children
    .filter(
      ({ index }) => statuses[index] !== IDLE && (status !== Status.Running || statuses[index] === status),
    )
    .toSorted((one, other) => touchedAt[one.index]! - touchedAt[other.index]!)
    .slice(-3)
    .flatMap((instance): Phrase[] => {
      const its = statuses[instance.index] as Status;
      return [' ', { instance }, its === Status.Running ? ' is running.' : ` ${STATUS_WORDS[its]}.`];
    });
  const lead = {
    [Status.Running]: 'Running since ',
    [Status.Succeeded]: 'Succeeded at ',
    [Status.Failed]: 'Failed at ',
  };
  return [lead[status], ...when, '.', ...states];
}
