import { isSameData } from '../../../model/header.ts';
import { groupBy } from '../../../model/lists.ts';
import { memoByIdentity } from '../../../model/memo.ts';
import type { Project } from '../../../model/project.ts';
import { type TaskBehaviour, chosenBehaviour } from '../../../model/task-behaviour.ts';
import type { Change } from '../../../simulation/change.ts';
import type { OpenRoute, RunSource } from './run-store.ts';

const stubsByTask = memoByIdentity(({ stubs }: OpenRoute) => groupBy(stubs, ({ task }) => task));

/** Whether the stub came with the route, as opposed to being switched by the user. */
export function isGivenBy(route: OpenRoute | undefined, stub: TaskBehaviour): boolean {
  return (
    !!route &&
    !!stubsByTask(route)
      .get(stub.task)
      ?.some((given) => isSameData(given, stub))
  );
}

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
    !!chosenBehaviour(behaviours, stub.task) && isGivenBy(route, stub);
  const kept = run.stubsAt(recording.endOf(recording.lastTick)).filter((stub) => !givesWay(stub));
  const stubs = run.withLatestNames(kept, then, project);
  return [{ kind: 'behaviours', behaviours: run.projectOf(project, stubs).behaviours, stubs }];
}
