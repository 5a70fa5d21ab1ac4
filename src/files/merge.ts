import { patched } from '../model/edits/update.ts';
import { firstOfEach, isSameData } from '../model/header.ts';
import { NAMED_LISTS, NAMED_LIST_NAMES, type NamedList, nameOfEntry } from '../model/json/named-lists.ts';
import { InputError, type Problem } from '../model/problem.ts';
import type { Id, Project } from '../model/project.ts';
import { followRenames } from '../model/scenario.ts';
import type { CompanionWarning } from './document.ts';

/** What one file holds. */
export interface Part {
  readonly file: string;
  readonly project: Project;
  /** For a JSON file, the scripts that it is the companion of. */
  readonly scripts?: readonly string[];
}

/** A file with trees comes first, and then the companion of the most scripts. */
export function byRank<File extends Part>(parts: readonly File[]): File[] {
  const rank = ({ project, scripts = [] }: Part): number =>
    project.trees.length > 0 ? Number.MAX_SAFE_INTEGER : scripts.length;
  return parts.toSorted((first, second) => rank(second) - rank(first));
}

/** All that several files may each declare, by the words that name it in a message. */
function declarationsOf(project: Project): Map<string, unknown> {
  const singles = (['dialect', 'entry', 'settings', 'world'] as const).map(
    (key) => [key, project[key]] as const,
  );
  const entries = NAMED_LIST_NAMES.flatMap((list) =>
    project[list].map((entry) => [`${NAMED_LISTS[list].noun} "${nameOfEntry(list, entry)}"`, entry] as const),
  );
  return new Map([...singles, ...entries].filter(([, value]) => value !== undefined) as [string, unknown][]);
}

/** The same values however the nodes are numbered. */
function declarationsWithoutIds(project: Project): Map<string, unknown> {
  return declarationsOf({
    ...project,
    scenarios: followRenames(project.scenarios, { node: () => '' as Id }),
  });
}

/** Where files disagree. Throws an `InputError` unless one of the two is a companion. */
function disagreements(ranked: readonly Part[]): CompanionWarning[] {
  const winners = new Map<string, { part: Part; value: unknown }>();
  return ranked.flatMap((part) =>
    [...declarationsOf(part.project)].flatMap(([subject, value]) => {
      const winner = winners.get(subject) ?? { part, value };
      winners.set(subject, winner);
      if (isSameData(winner.value, value)) return [];
      const { file, project, scripts } = winner.part;
      if (subject === 'dialect' || !(scripts?.length || part.scripts?.length)) {
        const message = `The ${subject} differs from that in ${file}, so the files cannot make one project.`;
        throw new InputError('conflict', message, { file: part.file });
      }
      const message = `The ${subject} in ${part.file} differs from that in ${file}, which is used. Each file keeps its own until you change it.`;
      return {
        code: 'companions-differ',
        message,
        subject,
        value: declarationsWithoutIds(project).get(subject),
      };
    }),
  );
}

/** The warnings that still apply, as problems. */
export function currentWarnings(warnings: readonly CompanionWarning[], project: Project): Problem[] {
  const now = warnings.length > 0 ? declarationsWithoutIds(project) : undefined;
  return warnings
    .filter(({ subject, value }) => subject === undefined || isSameData(now!.get(subject), value))
    .map(({ code, message }) => ({ severity: 'warning', code, message }));
}

/**
 * One project from those of one or more files, whose ids must differ. Where two declare the same thing,
 * the first `byRank` holds. The name and the schema are those of `main`.
 */
export function mergeParts(
  main: Project,
  parts: readonly Part[],
): { project: Project; warnings: CompanionWarning[] } {
  const ranked = byRank(parts);
  const warnings = parts.length > 1 ? disagreements(ranked) : [];
  const projects = ranked.map(({ project }) => project);
  const first = <Key extends keyof Project>(key: Key): Project[Key] | undefined =>
    projects.find((project) => project[key] !== undefined)?.[key];
  const lists = NAMED_LIST_NAMES.map((list) => [
    list,
    firstOfEach(
      projects.flatMap((project): readonly object[] => project[list]),
      (entry) => nameOfEntry(list, entry),
    ),
  ]);
  const project = patched<Project>(main, {
    ...(Object.fromEntries(lists) as Pick<Project, NamedList>),
    entry: first('entry'),
    settings: first('settings'),
    world: first('world'),
    trees: parts.flatMap((part) => part.project.trees),
    layout: {
      direction: projects.flatMap(({ layout }) => layout.direction ?? []).toSorted()[0],
      nodes: firstOfEach(
        projects.flatMap(({ layout }) => layout.nodes),
        ({ id }) => id,
      ),
      notes: projects.flatMap(({ layout }) => layout.notes),
    },
  });
  return { project, warnings };
}
