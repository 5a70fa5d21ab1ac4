import type { Project } from '../model/project.ts';
import type { Rename } from '../model/rename.ts';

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

  /** Notes that the latest project has all the new names, and gives the renames that the one before it lacks. */
  catchUp(before: Project, latest: Project): Rename[] {
    const pending = this.since(before);
    this.#followed.set(latest, this.#renames.length);
    return pending;
  }
}
