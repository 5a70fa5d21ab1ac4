// The plain stubs that can take the autopilot's place.
import type { KeyValue } from '../../model/project.ts';
import type { TaskBehaviour } from '../../model/task-behaviour.ts';
import type { Writer } from '../../simulation/autopilot/assumptions.ts';

export const STUBS = {
  action: { kind: 'timed', seconds: 1, result: 'S' },
  condition: { kind: 'chance', chance: 0.5 },
  S: { kind: 'pattern', results: 'S' },
  F: { kind: 'pattern', results: 'F' },
} as const;

/** Each also writes the task's other keys, since the autopilot writes nothing for a task that has a stub. */
export function stubsWriting(writers: readonly Writer[], chosen: KeyValue): TaskBehaviour[] {
  return writers.map(({ task, node, role, writes }) => ({
    task,
    node,
    ...STUBS[role],
    writes: writes.map((write) => (write.key === chosen.key ? chosen : write)),
  }));
}
