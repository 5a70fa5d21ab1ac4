import { type Rename, following, renamed, renamedValue, withHiding } from '../../model/rename.ts';
import type { TaskBehaviour } from '../../model/task-behaviour.ts';
import { renameInRunningCode } from '../sandbox/sandbox.ts';
import type { Simulation, SimulationSnapshot } from '../simulation.ts';
import type { WorldState } from '../world/state.ts';
import { renameInBehaviour } from './behaviour.ts';
import { renameDeclarations } from './declarations.ts';
import { renameScopedKey } from './expression.ts';
import { type Renames, withNewNames } from './tasks.ts';

export function renameInWorldState(world: WorldState, rename: Rename): WorldState {
  return {
    ...world,
    bodies: world.bodies.map((body) => ({ ...body, name: renamed('thing', body.name, rename) })),
    shots: world.shots.map((shot) => ({ ...shot, owner: renamed('thing', shot.owner, rename) })),
  };
}

export function renameInSimulation(simulation: Simulation, wanted: Rename): void {
  const { setup, dialect } = simulation;
  const rename = withHiding(setup.project, wanted);
  const { world, agents, ...rest } = simulation.snapshot();
  const followKey = (key: string): string => renameScopedKey(key, rename);
  const snapshot: SimulationSnapshot = {
    ...rest,
    world: world && renameInWorldState(world, rename),
    agents: agents.map(({ state, actor }) => ({
      actor: {
        ...actor,
        character: actor.character && renamed('thing', actor.character, rename),
      },
      state: {
        ...state,
        blackboard: state.blackboard.map(([key, value]) => [followKey(key), renamedValue(value, rename)]),
        events: state.events?.map(([name, value]) => [name, renamedValue(value, rename)]),
        taskStates: renamedValue(state.taskStates, rename),
        driverState: dialect.withKeysRenamed?.(state.driverState, followKey) ?? state.driverState,
      },
    })),
  };
  simulation.restore(snapshot, { ...setup, project: renameDeclarations(setup.project, rename) });
}

/** The behaviours after renames of tasks, and of keys and things. The very same list if none touches it. */
export function renameInBehaviours(
  behaviours: readonly TaskBehaviour[],
  tasks: Renames,
  renames: readonly Rename[],
): readonly TaskBehaviour[] {
  const named = withNewNames(behaviours, tasks);
  const followed = named.map((behaviour) =>
    following(behaviour, renames, (one, rename) => renameInBehaviour(one, rename, renameInRunningCode)),
  );
  return followed.every((one, at) => one === named[at]) ? named : followed;
}
