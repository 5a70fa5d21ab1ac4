// Tells a run in a sentence: "SeesEnemy fails, HasBombs fails, then 3 s pass".
import { DEFAULT_DT } from '../engine/clock.ts';
import { isButtonControl, isMouseControl } from '../engine/input.ts';
import { Status } from '../engine/status.ts';
import { plural } from '../model/limits.ts';
import { mentionOf } from '../model/mention.ts';
import { nodeOfEvent } from './events.ts';
import { play } from './playback.ts';
import { type Asked, type Run, stepsOf } from './question.ts';
import type { Runner } from './runner.ts';

const RESULTS = {
  [Status.Succeeded]: 'succeeds',
  [Status.Failed]: 'fails',
  [Status.Running]: 'keeps running',
} as const;

/** A shorter time is told in ticks. */
const FEW_TICKS = 10;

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
  if (question.kind !== 'draw') return undefined;
  const next = tree.outline[nodeOfEvent(events[at] ?? 0)]!;
  if (next.parent?.index === question.node) return `${name(question.node)} picks ${name(next.index)}`;
  return `${name(question.node)} draws ${(value as number) < 0.5 ? 'a short' : 'a long'} time`;
}

/** In the order in which the game does them. A write goes where it is made, which is before the node that reads it. */
function happenings(runner: Runner, tick: number): string[] {
  const { tree, asked, writes, events } = runner;
  const told = asked.flatMap((one) => {
    const text = one.value === one.usual ? undefined : tell(runner, one);
    return text ? { text, at: one.at } : [];
  });
  for (const { key, value, after } of writes) {
    const writer = after >= 0 && mentionOf(tree.outline[nodeOfEvent(events[after]!)]!.node, tree.dialect);
    const text = JSON.stringify(value);
    told.push({
      text: writer ? `${writer} sets ${key} to ${text}` : `${key} ${tick > 1 ? 'becomes' : 'is'} ${text}`,
      at: after + 0.5,
    });
  }
  return [...new Set(told.toSorted((first, second) => first.at - second.at).map(({ text }) => text))];
}

/** It leaves out the tasks that succeed, unless they did something else before. */
export function storyOf(runner: Runner, found: Run): string {
  const parts: string[] = [];
  let latest = 1;
  for (const { run } of play(runner, stepsOf(found))) {
    const told = happenings(runner, run.tick);
    if (told.length === 0 && run.tick < found.tick) continue;
    const gap = run.tick - latest;
    if (gap > (told.length > 0 && parts.length > 0 ? 1 : 0)) parts.push(timePassing(gap));
    if (told.length > 0) parts.push(told.join(', '));
    latest = run.tick;
  }
  return parts.length > 0 ? parts.join(', then ') : 'Nothing needs to happen';
}
