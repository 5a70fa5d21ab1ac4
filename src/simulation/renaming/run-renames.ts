import type { Project } from '../../model/project.ts';
import { type Rename, renamed, renamedValue } from '../../model/rename.ts';
import type { Simulation, SimulationSnapshot } from '../simulation.ts';
import { renameDeclarations } from './declarations.ts';
import { renameScopedKey } from './expression.ts';

function renameInSnapshot(snapshot: SimulationSnapshot, rename: Rename): SimulationSnapshot {
  const { stage, world, agents } = snapshot;
  const follow = (name: string): string => renamed('thing', name, rename);
  return {
    ...snapshot,
    stage: { ...stage, project: renameDeclarations(stage.project, rename) },
    world: world && {
      ...world,
      bodies: world.bodies.map((body) => ({ ...body, name: follow(body.name) })),
      shots: world.shots.map((shot) => ({ ...shot, owner: follow(shot.owner) })),
    },
    agents: agents.map(({ program, state, performer }) => ({
      program,
      performer: { ...performer, character: performer.character && follow(performer.character) },
      state: {
        ...state,
        blackboard: state.blackboard.map(([key, value]) => [
          renameScopedKey(key, rename),
          renamedValue(value, rename),
        ]),
        taskStates: renamedValue(state.taskStates, rename),
      },
    })),
  };
}

/** The renames made during a run. They are kept, since a run that is rewound must go through them again. */
export class RunRenames {
  readonly #renames: Rename[] = [];
  /** How many of the renames each project's names follow. */
  readonly #followed = new WeakMap<Project, number>();

  add(rename: Rename): void {
    this.#renames.push(rename);
  }

  /** What a character that had this name at some time in the run is called now. */
  latestName(name: string): string {
    return this.#renames.reduce((latest, rename) => renamed('thing', latest, rename), name);
  }

  /** Gives the simulation's state the names of the latest project. Says whether it changed, and so must `adopt` that. */
  catchUp(simulation: Simulation, latest: Project): boolean {
    const pending = this.#renames.slice(this.#followed.get(simulation.stage.project));
    this.#followed.set(latest, this.#renames.length);
    if (pending.length > 0) simulation.restore(pending.reduce(renameInSnapshot, simulation.snapshot()));
    return pending.length > 0;
  }
}
