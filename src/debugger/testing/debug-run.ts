import { dialectOf } from '../../dialects/testing/all.ts';
import type { Project } from '../../model/project.ts';
import { nodeInSetup } from '../../simulation/run-setup.ts';
import type { Frame } from '../frame.ts';
import { Playhead } from '../playhead.ts';
import { SimulatedRun } from '../simulated-run.ts';

export function recorded(project: Project, ticks: number, mostBytes?: number) {
  const run = new SimulatedRun(project, dialectOf(project), undefined, mostBytes);
  for (let tick = 0; tick < ticks; tick++) run.extend(project);
  return { run, recording: run.recording, playhead: new Playhead(run.recording) };
}

export function nameAt(frame: Frame, node: number | undefined) {
  const found = node === undefined ? undefined : nodeInSetup(frame.setup, node)?.instance.node;
  return found?.name ?? found?.type;
}

/** Every node that is not plainly idle, as `sequence:R A:S B:halted`. */
export function picture(frame: Frame) {
  return [...frame.statuses]
    .flatMap((status, node) => {
      const mark = ['', 'halted', 'skipped'][frame.halted[node]!] || ' RSF'[status]!.trim();
      return mark ? [`${nameAt(frame, node)}:${mark}`] : [];
    })
    .join(' ');
}

export function stateOf({ statuses, touchedAt, halted, boards, timers, scores, world }: Frame) {
  return {
    statuses: [...statuses],
    touchedAt: [...touchedAt],
    halted: [...halted],
    boards: boards.map((board) => [...board]),
    timers: [...timers],
    scores: [...scores].toSorted(([one], [other]) => one - other),
    world,
  };
}
