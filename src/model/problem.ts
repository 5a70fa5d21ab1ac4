import { plural } from './limits.ts';
import { groupBy } from './lists.ts';
import type { Id, Project } from './project.ts';

export interface Place {
  readonly file?: string;
  /** Counted from 1. */
  readonly line?: number;
}

export interface Fix {
  readonly label: string;
  readonly apply: (project: Project) => Project;
}

/** Something wrong with a project that is open. Unless `blocksRun` says otherwise, errors stop it from running and warnings do not. */
export interface Problem {
  readonly severity: 'error' | 'warning';
  readonly code: string;
  readonly message: string;
  readonly tree?: Id;
  readonly node?: Id;
  readonly fix?: Fix;
  /**
   * True for a warning about something that is sound in its own engine, but that a simulation would have to guess.
   * False for an error that a game would run with.
   */
  readonly blocksRun?: boolean;
  /** Warnings with the same code and cause are mended together, so lists show only the first. */
  readonly cause?: string;
  /** The causes of others with its code that it sums up. Lists show it in their place. */
  readonly covers?: readonly string[];
}

function together(fixes: readonly Fix[]): Fix | undefined {
  const [first] = fixes;
  return (
    first && {
      label: fixes.every(({ label }) => label === first.label) ? first.label : 'Fix them all',
      apply: (project) => fixes.reduce((changed, { apply }) => apply(changed), project),
    }
  );
}

/** Each cause's first problem, which says how many more nodes have it. Its fix makes the others' too. */
export function onePerCause(problems: readonly Problem[]): Problem[] {
  const groups = groupBy(problems, (problem) =>
    problem.cause === undefined ? problem : `${problem.code} ${problem.cause}`,
  );
  for (const { code, covers = [] } of problems) for (const cause of covers) groups.delete(`${code} ${cause}`);
  return [...groups.values()].map((group) => {
    const first = group[0]!;
    const others = new Set(group.map(({ node }) => node)).size - 1;
    if (others === 0) return first;
    const message = `${first.message.replace(/\.?$/, '.')} The same goes for ${plural(others, 'more node')}.`;
    return { ...first, message, fix: together(group.flatMap(({ fix }) => fix ?? [])) };
  });
}

/** A file that cannot be read or written at all. The message gives the cause, without the place. */
export class InputError extends Error {
  readonly code: string;
  readonly place: Place;

  constructor(code: string, message: string, place: Place = {}) {
    super(message);
    this.code = code;
    this.place = place;
  }
}

/** An edit that would break the project. The message tells the user why. */
export class Refusal extends Error {}

/** What to tell a user about anything thrown: the file and line where known, then the cause. */
export function describeError(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  if (!(error instanceof InputError)) return error.message;
  const { file, line } = error.place;
  const place = [file, line && `line ${line}`].filter(Boolean).join(', ');
  return place ? `${place}: ${error.message}` : error.message;
}
