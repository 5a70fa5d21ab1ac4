// What the live link adds to the ticks of 1,000 agents. Each case has a process of its own, and they take turns.
import { fork } from 'node:child_process';
import { CASES, TREES } from './live/cases.ts';
import { median } from './meters.ts';
import type { Figure } from './report.ts';
import { answerOf } from './ticks.ts';

const ROUNDS = 15;

async function figuresOf(title: string): Promise<Figure[]> {
  const cases = [];
  for (const name of Object.keys(CASES)) {
    const worker = fork(new URL('./live-worker.js', import.meta.url), [name, title]);
    await answerOf(worker);
    cases.push({ name, worker, times: [] as number[] });
  }
  for (let round = 0; round < ROUNDS; round++)
    for (const { worker, times } of cases) times.push(await answerOf(worker, 'time'));
  for (const { worker } of cases) worker.disconnect();
  const linked = median(cases[1]!.times);
  return cases.flatMap(({ name, times }, at): Figure[] => {
    const time = { what: `${title}: ${name}`, value: median(times), unit: ' ns' };
    const what = `${time.what}, against nothing set`;
    return at < 2 ? [time] : [time, { what, value: time.value / linked, unit: '×', target: { atMost: 2 } }];
  });
}

export async function measure(): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const tree of Object.keys(TREES)) figures.push(...(await figuresOf(tree)));
  return figures;
}
