import { NAMED_LISTS, NAMED_LIST_NAMES, type NamedList, nameOfEntry } from '../model/json/named-lists.ts';
import { InputError } from '../model/problem.ts';
import type { Project } from '../model/project.ts';

/** What one file holds. */
export interface Part {
  readonly file: string;
  readonly project: Project;
}

function conflict(what: string, earlier: Part, later: Part): InputError {
  const message = `The ${what} differs from that in ${earlier.file}, so the files cannot make one project.`;
  return new InputError('conflict', message, { file: later.file });
}

/** The value that all the files that give one agree on. */
function agreed<Key extends 'dialect' | 'entry' | 'settings' | 'world'>(
  parts: readonly Part[],
  key: Key,
): Project[Key] | undefined {
  const [first, ...others] = parts.filter(({ project }) => project[key] !== undefined);
  const differing = others.find(
    ({ project }) => JSON.stringify(project[key]) !== JSON.stringify(first!.project[key]),
  );
  if (differing) throw conflict(key, first!, differing);
  return first?.project[key];
}

function mergeList(parts: readonly Part[], list: NamedList): object[] {
  const byName = new Map<string, { part: Part; entry: object }>();
  for (const part of parts) {
    for (const entry of part.project[list]) {
      const name = nameOfEntry(list, entry);
      const earlier = byName.get(name);
      if (!earlier) byName.set(name, { part, entry });
      else if (JSON.stringify(earlier.entry) !== JSON.stringify(entry)) {
        throw conflict(`${NAMED_LISTS[list].noun} "${name}"`, earlier.part, part);
      }
    }
  }
  return [...byName.values()].map(({ entry }) => entry);
}

/**
 * One project from those of one or more files, whose ids must differ. What two files both declare must agree.
 * The name, and any other section that there is only one of, is that of `main`.
 */
export function mergeParts(main: Project, parts: readonly Part[]): Project {
  const projects = parts.map(({ project }) => project);
  const entry = agreed(parts, 'entry');
  const settings = agreed(parts, 'settings');
  const world = agreed(parts, 'world');
  const lists = Object.fromEntries(NAMED_LIST_NAMES.map((list) => [list, mergeList(parts, list)]));
  return {
    ...main,
    dialect: agreed(parts, 'dialect')!,
    ...(entry !== undefined && { entry }),
    trees: projects.flatMap(({ trees }) => trees),
    ...(lists as unknown as Pick<Project, NamedList>),
    ...(settings && { settings }),
    ...(world && { world }),
    layout: {
      direction: projects.some(({ layout }) => layout.direction === 'down') ? 'down' : 'right',
      nodes: projects.flatMap(({ layout }) => layout.nodes),
      notes: projects.flatMap(({ layout }) => layout.notes),
    },
  };
}
