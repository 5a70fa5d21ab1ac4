import type { RunnableNodeSet } from '../engine/node-logic.ts';
import type { Timer } from '../engine/events.ts';
import { Status } from '../engine/status.ts';
import { type TaskBehaviour, chosenBehaviour } from '../model/task-behaviour.ts';
import { nodeInSetup } from '../simulation/run-setup.ts';
import type { Playhead } from './playhead.ts';

/**
 * What remains at the cursor of the wait that a node has begun. The events say when it began; its length is as the
 * trees, the blackboard and the tasks' behaviours have it at the cursor.
 */
export function timeLeft(
  { recording, cursor, frame }: Playhead,
  node: number,
  dialect: RunnableNodeSet,
  behaviours: readonly TaskBehaviour[],
): Timer | undefined {
  const begun = frame.timers.get(node);
  if (!begun || !(begun.lingers || frame.statuses[node] === Status.Running)) return undefined;
  const { agent, instance } = nodeInSetup(frame.setup, node)!;
  const stub =
    instance.type.role === 'task' && chosenBehaviour(behaviours, instance.node.name!, instance.node.id);
  const read = (key: string): unknown => frame.boards[agent]!.get(key)?.value;
  let timer: Timer = dialect.timerOf?.(instance, frame.setup.project, read) ?? begun;
  if (stub !== false) {
    if (stub?.kind !== 'timed') return undefined;
    timer = { length: stub.seconds, unit: 'seconds' };
  }
  // A wait of no length marks one that was called off.
  if (begun.length === 0 && !begun.lingers && timer.unit === 'seconds') return undefined;
  if (timer.isStepped) return { length: begun.length, unit: begun.unit };
  const passed =
    timer.unit === 'ticks' ? cursor.tick - begun.tick : recording.timeAt(cursor.tick) - begun.time;
  return { length: Math.max(0, timer.length - passed), unit: timer.unit };
}
