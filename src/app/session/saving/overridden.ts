// The command's options change the document that is shown, but are neither stored nor saved.
import { dialectOf } from '../../../dialects/loader.ts';
import type { Document } from '../../../files/document.ts';
import { type Overrides, withOverrides, withoutOverrides } from '../../../model/overrides.ts';
import { Refusal } from '../../../model/problem.ts';
import type { Project } from '../../../model/project.ts';

export class Overridden {
  readonly #overrides: Overrides | undefined;
  readonly #own = new WeakMap<Document, Document>();
  #applied: [plain: Project, shown: Project] | undefined;
  /** Why the options no longer fit, as after their tree was renamed. They are then left out. */
  refusal: string | undefined;

  constructor(overrides?: Overrides) {
    this.#overrides = overrides;
  }

  /** What to show of a document that comes from the files or from storage. */
  show(plain: Document): Document {
    if (!this.#overrides) return plain;
    try {
      const project = withOverrides(plain.project, dialectOf(plain.project), this.#overrides);
      const shown = { ...plain, project };
      this.#applied = [plain.project, project];
      this.#own.set(shown, plain);
      return shown;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.refusal = `The command’s options were not applied. ${error.message}`;
      this.#applied = undefined;
      return plain;
    }
  }

  /** What to show of another version of the project. */
  showOther(plain: Document): Document {
    return new Overridden(this.#overrides).show(plain);
  }

  /** What to store and save of a document that is shown. It is the same object each time. */
  own(shown: Document): Document {
    if (this.#applied && !this.#own.has(shown))
      this.#own.set(shown, { ...shown, project: withoutOverrides(shown.project, ...this.#applied) });
    return this.#own.get(shown) ?? shown;
  }
}
