import fc from 'fast-check';
import { core } from '../../dialects/core/dialect.ts';
import { coreProjects } from '../../dialects/core/testing/arbitraries.ts';
import { Status } from '../../engine/status.ts';
import { Refusal } from '../../model/problem.ts';
import type { Project } from '../../model/project.ts';
import { edits } from '../../model/testing/edits.ts';
import { findErrors } from '../../model/validate.ts';
import { teamProjects } from '../../simulation/testing/arbitraries.ts';
import { example } from '../../simulation/testing/play.ts';
import type { Cursor } from '../cursor.ts';
import { type Phrase, explain } from '../explain.ts';
import type { Recording } from '../recording.ts';
import { SimulatedRun } from '../simulated-run.ts';

const step = fc.record({
  ticks: fc.oneof(fc.integer({ min: 1, max: 6 }), fc.integer({ min: 1, max: 200 })),
  edit: fc.option(
    edits(core, ['insert', 'move', 'remove', 'wrap', 'unwrap', 'changeType', 'disable', 'shift']),
  ),
  back: fc.nat(4),
  count: fc.nat(12),
  change: fc.constantFrom(
    undefined,
    { kind: 'write', agent: 0, key: 'n', value: 3 } as const,
    { kind: 'write', agent: 0, key: '__proto__', value: { 巡回: ['a"b\n'] } } as const,
    { kind: 'write', agent: 0, key: 'flag', value: undefined } as const,
    { kind: 'event', agent: 0, event: 'noise', value: 2 } as const,
    { kind: 'force', status: Status.Succeeded } as const,
    { kind: 'force', status: Status.Failed } as const,
  ),
});

/** Runs with edits and changes in them, some in a world or a team, and some too long to keep whole. */
export const histories = fc.record({
  project: fc.oneof(
    { arbitrary: coreProjects, weight: 3 },
    teamProjects,
    fc.constantFrom('guard', 'shooter', 'squad').map(example),
  ),
  steps: fc.array(step, { minLength: 1, maxLength: 6 }),
  mostBytes: fc.constantFrom(undefined, 1),
});
export type History = typeof histories extends fc.Arbitrary<infer Value> ? Value : never;

function edited(project: Project, edit: ((project: Project) => Project) | null) {
  try {
    const next = edit?.(project) ?? project;
    return findErrors(next, core).length === 0 ? next : project;
  } catch (error) {
    if (error instanceof Refusal) return project;
    throw error;
  }
}

/** `onTick` is called whenever a tick has been recorded, or recorded again. */
export function live({ project, steps, mostBytes }: History, onTick?: (run: SimulatedRun) => void) {
  const run = new SimulatedRun(project, core, undefined, mostBytes);
  const { recording } = run;
  for (const { ticks, edit, back, count, change } of steps) {
    for (let tick = 0; tick < ticks; tick++) {
      run.extend(project);
      onTick?.(run);
    }
    if (change) {
      run.rewrite(pointIn(recording, recording.lastTick - back, count), change);
      onTick?.(run);
    }
    project = edited(project, edit);
  }
  return run;
}

/** The nearest point that the recording has. */
export function pointIn(recording: Recording, wanted: number, count: number): Cursor {
  const tick = Math.min(Math.max(wanted, recording.start.tick), recording.lastTick);
  return { tick, count: Math.min(count, recording.endOf(tick).count) };
}

export function plainText(phrases: readonly Phrase[]) {
  const words = phrases.map((phrase) => {
    if (typeof phrase === 'string') return phrase;
    if ('cursor' in phrase) return `tick ${phrase.cursor.tick}`;
    return phrase.instance.node.name ?? phrase.instance.node.type;
  });
  return words.join('');
}

/** Every node's explanation as plain text, in reading order, with the node's name. */
export function explanations(recording: Recording, cursor: Cursor) {
  const frame = recording.frameAt(cursor);
  return frame.setup.agents.flatMap(({ id, outline }) =>
    outline.map(({ key, node }) => ({
      name: node.name ?? node.type,
      text: plainText(explain(recording, cursor, frame, { agent: id, key })),
    })),
  );
}
