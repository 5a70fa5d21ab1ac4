import { isSameData } from '../../../model/header.ts';
import type { Project } from '../../../model/project.ts';
import { type TaskBehaviour, chosenBehaviour } from '../../../model/task-behaviour.ts';
import type { Change } from '../../../simulation/change.ts';
import type { RunSource } from './run-store.ts';

/**
 * A route replays without the autopilot, and its stubs would hold the tree where it ends. So the first tick on
 * autopilot begins with this change, which drops them. Those that the user has switched stay, as do those of
 * tasks that have nothing else to do.
 */
export function handOver({ run, route }: RunSource & { kind: 'simulation' }, project: Project): Change[] {
  const { recording } = run;
  const then = recording.lastChunk.opening.setup.project;
  if (!route || !project.autopilot || then.autopilot) return [];
  const { behaviours } = run.projectOf(project, []);
  const givesWay = (stub: TaskBehaviour): boolean =>
    !!chosenBehaviour(behaviours, stub.task) && route.stubs.some((given) => isSameData(given, stub));
  const kept = run.stubsAt(recording.endOf(recording.lastTick)).filter((stub) => !givesWay(stub));
  const stubs = run.withLatestNames(kept, then, project);
  return [{ kind: 'behaviours', behaviours: run.projectOf(project, stubs).behaviours, stubs }];
}
