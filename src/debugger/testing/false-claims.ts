// Reads explanations as a user would, and holds each claim against the raw events of a one-agent run.
import { compileExpression } from '../../engine/expression.ts';
import { BY_USER } from '../../engine/events.ts';
import { isTruthy } from '../../engine/operators.ts';
import type { Instance } from '../../engine/outline.ts';
import { Status } from '../../engine/status.ts';
import type { Cursor } from '../cursor.ts';
import { explain } from '../explain.ts';
import type { Recording } from '../recording.ts';
import { type Found, eventsBack } from '../scan.ts';
import { plainText } from './histories.ts';

function hadHighestScore({ event, cursor, setup }: Found, score: number, recording: Recording) {
  if (event.kind !== 'enter') return false;
  const { parent } = setup.agents[0]!.outline[event.node]!;
  const scores = recording.frameAt(cursor).scores.get(parent?.index ?? -1) ?? [];
  const own = scores[parent?.children.findIndex(({ index }) => index === event.node) ?? -1];
  return own === score && Math.max(...scores) === score;
}

/** Whether the words are true of a node with those events, latest first. */
function isTrueOf(words: string, subject: Instance, events: readonly Found[], recording: Recording) {
  const { node, scope } = subject;
  const score = /\(it scored highest, ([\d.]+)/.exec(words)?.[1];
  if (score) return events.some((found) => hadHighestScore(found, Number(score), recording));
  const outcome = /^ ?(succeeded|failed)/i.exec(words)?.[1]!.toLowerCase();
  if (!outcome) return true;
  const status = outcome === 'failed' ? Status.Failed : Status.Succeeded;
  const cited = [...words.matchAll(/\b(n|flag) was (true|false|null|\d+|"\w*")/g)];
  const values = new Map(cited.map(([, key, value]) => [key!, JSON.parse(value!)]));
  // A node can end several times in a tick, and the words may tell of any of those.
  const latest = events.find(({ event }) => event.kind === 'result');
  return events.some(({ event, cursor }, at) => {
    if (event.kind !== 'result' || event.status !== status || cursor.tick !== latest!.cursor.tick)
      return false;
    const work = events.slice(
      at,
      events.findIndex((other, place) => place > at && other.event.kind === 'enter'),
    );
    const isForced = work.some((other) => other.event.kind === 'forced');
    const hasFault = work.some((other) => other.event.kind === 'log' && other.event.level === 'fault');
    if ((words.includes('forced') && !isForced) || (words.includes('with an error') && !hasFault))
      return false;
    const seen = recording.frameAt(cursor).eventsSeen(0, cursor.tick);
    const sighting = /^[^.]*it saw (no|the) "(\w+)"/.exec(words);
    if (sighting && seen.has(sighting[2]!) !== (sighting[1] === 'the')) return false;
    const citesOwnWork = values.size > 0 || /(, as |\()(it|its) |the task returned/.test(words);
    if (citesOwnWork && (isForced || hasFault)) return false;
    if (values.size === 0 || (node.type !== 'check' && node.type !== 'set')) return true;
    const value = compileExpression(node.args.at(-1) as string).evaluate(values);
    if (node.type === 'set')
      return work.some((other) => other.event.kind === 'write' && other.event.value === value);
    const board = recording.frameAt(cursor).keysOf(0, scope);
    const wasSo = [...values].every(([key, given]) => board.get(key) === given);
    return wasSo && isTruthy(value) === (status === Status.Succeeded);
  });
}

/** The explanations at the cursor that cite a result, a value or a cause which the events do not bear out. */
function falseClaims(recording: Recording, cursor: Cursor): string[] {
  const frame = recording.frameAt(cursor);
  const { id, outline } = frame.setup.agents[0]!;
  const all = [...eventsBack(recording, cursor, () => () => true)].filter(
    ({ event }) => event.node !== BY_USER,
  );
  const eventsOf = ({ key }: Instance) =>
    all.filter(({ event, setup }) => setup.agents[0]!.outline[event.node]?.key === key);
  return outline.flatMap((own) => {
    const phrases = explain(recording, cursor, frame, { agent: id, key: own.key });
    const text = plainText(phrases);
    // The words from one node's name to the next are about that node, and the first are about the one explained.
    const claims = [{ subject: own, words: '' }];
    for (const phrase of phrases) {
      if (typeof phrase !== 'string' && 'instance' in phrase)
        claims.push({ subject: phrase.instance, words: '' });
      else claims.at(-1)!.words += plainText([phrase]);
    }
    const moment = phrases.find((phrase) => typeof phrase !== 'string' && 'cursor' in phrase)?.cursor;
    const upTo = [cursor.tick, ...(moment ? [moment.tick] : [])];
    const holds = claims.every(({ subject, words }) =>
      upTo.some((tick) => {
        const events = eventsOf(subject).filter((found) => found.cursor.tick <= tick);
        return isTrueOf(words, subject, events, recording);
      }),
    );
    const entry = eventsOf(own).find(({ event }) => event.kind === 'enter');
    const askedAt = /Not asked since tick (\d+)/.exec(text)?.[1];
    const isTimely =
      (!/^About to (start|go on)/.test(text) || all[0] === entry) &&
      (askedAt === undefined || Number(askedAt) === entry?.cursor.tick);
    return holds && isTimely ? [] : [`${own.node.id} at ${cursor.tick}:${cursor.count}: ${text}`];
  });
}

/** Like `falseClaims`, for every point of the last tick. */
export function falseClaimsInLastTick(recording: Recording): string[] {
  const { tick, count } = recording.endOf(recording.lastTick);
  return Array.from({ length: count }, (_, at) => falseClaims(recording, { tick, count: at + 1 })).flat();
}
