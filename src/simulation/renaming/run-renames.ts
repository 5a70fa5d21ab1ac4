import type { Project } from '../../model/project.ts';
import { type Rename, following, renamed, renamedValue } from '../../model/rename.ts';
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

function renameInSimulation(simulation: Simulation, rename: Rename): void {
  const { setup, dialect } = simulation;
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

/**
 * The renames of keys and things that were made during a run. Each tick keeps the names of the project that it ran,
 * so whatever passes between a tick and the present project goes through those made `since`.
 */
export class RunRenames {
  readonly #renames: Rename[] = [];
  /** How many of the renames each project's names follow. */
  readonly #followed = new WeakMap<Project, number>();

  add(...renames: readonly Rename[]): void {
    this.#renames.push(...renames);
  }

  /** In order, from the project of one of the run's setups up to now. */
  since(project: Project): Rename[] {
    return this.#renames.slice(this.#followed.get(project));
  }

  /** Gives the simulation's state the names of the latest project. Says whether it changed, and so must `adopt` that. */
  catchUp(simulation: Simulation, latest: Project): boolean {
    const pending = this.since(simulation.setup.project);
    this.#followed.set(latest, this.#renames.length);
    for (const rename of pending) renameInSimulation(simulation, rename);
    return pending.length > 0;
  }
}
