// Tells a run in a sentence: "SeesEnemy fails, HasBombs fails, then 3 s pass".
import { DEFAULT_DT } from '../engine/clock.ts';
import { isButtonControl, isMouseControl } from '../engine/input.ts';
import { Status } from '../engine/status.ts';
import { SCOPE_SEPARATOR } from '../engine/tree-scope.ts';
import { formatCount, plural } from '../model/limits.ts';
import { mentionOf } from '../model/mention.ts';
import type { Json } from '../model/project.ts';
import { nodeOfEvent } from './events.ts';
import { play } from './playback.ts';
import { type Asked, type Run, stepsOf, withAnswer } from './question.ts';
import type { Runner } from './runner.ts';

const RESULTS = {
  [Status.Succeeded]: 'succeeds',
  [Status.Failed]: 'fails',
  [Status.Running]: 'keeps running',
} as const;

export const NO_STORY = 'Nothing needs to happen';

/** A shorter time is told in ticks. */
const FEW_TICKS = 10;

const MOST_TICKS_TRIED = 2000;
const MOST_VALUES_TRIED = 8;

/** Of a longer list, only the two ends are told. */
const MOST_TOLD = 12;

function abridged(parts: readonly string[]): readonly string[] {
  if (parts.length <= MOST_TOLD) return parts;
  const end = MOST_TOLD / 3;
  return parts.toSpliced(
    end,
    parts.length - 2 * end,
    `${formatCount(parts.length - 2 * end)} more things happen`,
  );
}

function timePassing(ticks: number): string {
  if (ticks < FEW_TICKS) return `${plural(ticks, 'tick passes', 'ticks pass')}`;
  return `${Number((ticks * DEFAULT_DT).toFixed(1))} s pass`;
}

function controlName(control: string): string {
  if (isButtonControl(control)) return control.slice(control.indexOf(':') + 1);
  return isMouseControl(control) ? control.replace('Mouse', 'mouse button ') : control;
}

function tell({ tree, events }: Runner, { question, value, at }: Asked): string | undefined {
  const name = (node: number): string => mentionOf(tree.outline[node]!.node, tree.dialect);
  if (question.kind === 'result') return `${name(question.node)} ${RESULTS[value as Status]}`;
  if (question.kind === 'control')
    return `${controlName(question.control)} is ${value ? 'pressed' : 'released'}`;
  if (question.kind === 'event')
    return `${question.event} is sent${value === null ? '' : ` with ${JSON.stringify(value)}`}`;
  if (question.kind !== 'draw') return undefined;
  const next = tree.outline[nodeOfEvent(events[at] ?? 0)]!;
  if (next.parent?.index === question.node) return `${name(question.node)} picks ${name(next.index)}`;
  if (tree.facts[question.node]!.draws === undefined)
    return `random() gives ${Math.floor((value as number) * 100) / 100}`;
  return `${name(question.node)} draws ${(value as number) < 0.5 ? 'a short' : 'a long'} time`;
}

/** In the order in which the game does them. A write goes where it is made, which is before the node that reads it. */
function happenings(runner: Runner, tick: number, keys: ReadonlySet<string>): string[] {
  const { tree, asked, writes, events } = runner;
  const told = asked.flatMap((one) => {
    const text = one.value === one.usual ? undefined : tell(runner, one);
    return text ? { text, at: one.question.kind === 'event' ? -1 : one.at } : [];
  });
  for (const { key, value, after } of writes.filter((write) => keys.has(write.key))) {
    const writer = after >= 0 && mentionOf(tree.outline[nodeOfEvent(events[after]!)]!.node, tree.dialect);
    const text = runner.variables.get(key)![0]!.enums.get(value as Json) ?? JSON.stringify(value);
    const name = key.replace(SCOPE_SEPARATOR, '’s ');
    told.push({
      text: writer ? `${writer} sets ${name} to ${text}` : `${name} ${tick > 1 ? 'becomes' : 'is'} ${text}`,
      at: after + 0.5,
    });
  }
  return [...new Set(told.toSorted((first, second) => first.at - second.at).map(({ text }) => text))];
}

/** The keys that the run changes, and those that it must give a value to where another value would miss the goal. */
function keysThatMatter(runner: Runner, found: Run, isGoal: () => boolean): Set<string> {
  const steps = stepsOf(found);
  const keys = new Set<string>();
  const given: { tick: number; asked: Asked; key: string }[] = [];
  for (const { run } of play(runner, steps)) {
    for (const asked of runner.asked) {
      if (asked.question.kind !== 'value') continue;
      const { key } = asked.question.variable;
      if (asked.value !== asked.usual) keys.add(key);
      else if (runner.writes.some((write) => write.key === key)) given.push({ tick: run.tick, asked, key });
    }
  }
  let budget = MOST_TICKS_TRIED;
  for (const { tick, asked, key } of given) {
    const misses = (value: unknown): boolean => {
      if ((budget -= found.tick) < 0) return true;
      const answers = withAnswer(steps.find((step) => step.tick === tick)?.answers ?? [], {
        ...asked,
        value,
      });
      const varied = [...steps.filter((step) => step.tick !== tick), { tick, answers }].toSorted(
        (first, second) => first.tick - second.tick,
      );
      for (const { ending } of play(runner, varied)) if (ending !== 'done' || isGoal()) return false;
      return true;
    };
    if (
      !keys.has(key) &&
      asked.question.answers
        .slice(0, MOST_VALUES_TRIED)
        .some((value) => value !== asked.value && misses(value))
    )
      keys.add(key);
  }
  return keys;
}

/** It leaves out the tasks that succeed, unless they did something else before, and the keys that any value would do for. */
export function storyOf(runner: Runner, found: Run, isGoal: () => boolean): string {
  const keys = keysThatMatter(runner, found, isGoal);
  const parts: string[] = [];
  let latest = 1;
  for (const { run } of play(runner, stepsOf(found))) {
    const told = happenings(runner, run.tick, keys);
    if (told.length === 0 && run.tick < found.tick) continue;
    const gap = run.tick - latest;
    if (gap > (told.length > 0 && parts.length > 0 ? 1 : 0)) parts.push(timePassing(gap));
    if (told.length > 0) parts.push(abridged(told).join(', '));
    latest = run.tick;
  }
  return parts.length > 0 ? abridged(parts).join(', then ') : NO_STORY;
}
