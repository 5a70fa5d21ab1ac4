// The list of a folder's projects, as the page shows it. The command makes it for a folder that it serves.
import type { Dialect } from '../model/dialect.ts';
import { type Problem, describeError } from '../model/problem.ts';
import type { Found, FoundProject } from './discover.ts';
import { differences } from './file-list.ts';
import { isSupportFile, recognise } from './recognise.ts';

export interface Tally {
  readonly errors: number;
  readonly warnings: number;
  /** The message of the first error, or else of the first warning. */
  readonly first?: string;
}

export interface ListedProject {
  readonly name: string;
  /** The title of its format. */
  readonly format: string;
  /** The names of its files, without those that only describe nodes. */
  readonly files: readonly string[];
  /** As in `FoundProject`. */
  readonly root?: string;
  /** Missing until it has been checked. */
  readonly problems?: Tally;
}

export interface FolderList {
  readonly folder: string;
  readonly projects: readonly ListedProject[];
  /** For each file that was passed over, its name and the reason. */
  readonly skipped: readonly string[];
}

type Check = (project: FoundProject) => Promise<readonly Pick<Problem, 'severity' | 'message'>[]>;

/** How long one listing may spend on checking projects. The next goes on from there. */
const CHECKING_MS = 150;

const extensionOf = (name: string): string => name.slice(name.lastIndexOf('.')).toLowerCase();

/**
 * The project of that name. A project is named after its first file, so failing that it is the one that has the
 * file, or the game that has lost it.
 */
export function projectWith(projects: readonly ListedProject[], name: string): ListedProject | undefined {
  const isItsGame = ({ root, name: first }: ListedProject): boolean =>
    root !== undefined && name.startsWith(root) && extensionOf(name) === extensionOf(first);
  return (
    projects.find((one) => one.name === name) ??
    projects.find(({ files }) => files.includes(name)) ??
    projects.filter(isItsGame).toSorted((one, other) => other.root!.length - one.root!.length)[0]
  );
}

function toListed({ name, files, root }: FoundProject, dialects: readonly Dialect[]): ListedProject {
  const format = recognise(files[0]!, dialects)?.format;
  return {
    name,
    root,
    format: format?.title ?? 'Tickwood JSON',
    files: files.map((file) => file.name).filter((file) => !format || !isSupportFile(file, format)),
  };
}

/** Keeps what is known of each project for as long as its files stay the same. */
export class FolderLister {
  readonly #folder: string;
  readonly #check: Check;
  #rows = new Map<string, { found: FoundProject; listed: ListedProject }>();
  #skipped: readonly string[] = [];

  constructor(folder: string, check: Check) {
    this.#folder = folder;
    this.#check = check;
  }

  get projects(): ListedProject[] {
    return [...this.#rows.values()].map(({ listed }) => listed);
  }

  /** As `projectWith` chooses. */
  find(name: string): FoundProject | undefined {
    return (this.#rows.get(name) ?? this.#rows.get(projectWith(this.projects, name)?.name ?? ''))?.found;
  }

  update({ projects, skipped }: Found, dialects: readonly Dialect[]): void {
    const rows = projects.map((found) => {
      const known = this.#rows.get(found.name);
      const isSame = known && differences(known.found.files, found.files).length === 0;
      return [found.name, isSame ? known : { found, listed: toListed(found, dialects) }] as const;
    });
    this.#rows = new Map(rows);
    this.#skipped = skipped.map((error) => describeError(error));
  }

  async list(): Promise<FolderList> {
    const end = Date.now() + CHECKING_MS;
    for (const row of this.#rows.values()) {
      if (row.listed.problems) continue;
      if (Date.now() > end) break;
      const all = await this.#check(row.found).catch((error: unknown) => [
        { severity: 'error', message: describeError(error) },
      ]);
      const errors = all.filter(({ severity }) => severity === 'error');
      const first = (errors[0] ?? all[0])?.message;
      row.listed = {
        ...row.listed,
        problems: { errors: errors.length, warnings: all.length - errors.length, first },
      };
    }
    return { folder: this.#folder, projects: this.projects, skipped: this.#skipped };
  }
}
