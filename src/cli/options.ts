import { InvalidArgumentError } from 'commander';
import type { TaskBehaviour } from '../model/task-behaviour.ts';

export function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    const number = /^[+-]?\d+$/.test(text) ? Number(text) : NaN;
    if (number >= min && number <= max) return number;
    const range = max === Number.MAX_SAFE_INTEGER ? `, ${min} or more` : ` from ${min} to ${max}`;
    throw new InvalidArgumentError(`It must be a whole number${range}.`);
  };
}

/** A decimal, or a fraction such as 1/60. */
export function seconds(text: string): number {
  const [, top, bottom = '1'] = /^([\d.]+(?:e-?\d+)?)(?:\/(\d+))?$/i.exec(text) ?? [];
  const number = Number(top) / Number(bottom);
  if (Number.isFinite(number)) return number;
  throw new InvalidArgumentError('It must be a number of seconds, 0 or more, such as 0.02 or 1/60.');
}

export function addStub(text: string, stubs: readonly TaskBehaviour[] = []): TaskBehaviour[] {
  const [, task, letters] = /^(.+)=([RSF]+)$/is.exec(text) ?? [];
  if (task === undefined || letters === undefined) {
    const meaning = 'R for running, S for success and F for failure';
    throw new InvalidArgumentError(`Write a task, = and its results, as in Chase=RRS: ${meaning}.`);
  }
  if (stubs.some((stub) => stub.task === task)) throw new InvalidArgumentError(`${task} already has a stub.`);
  return [...stubs, { task, kind: 'pattern', results: letters.toUpperCase() }];
}
