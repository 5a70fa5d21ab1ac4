// The editor knows each tree that agents run as a program of its own, with one file.
import { gameNodes } from '../../dialects/core/nodes/game-set.ts';
import { LINK_LIMITS } from '../../live/link.ts';
import { JSON_FORMAT, isRecord } from '../../model/json/header.ts';
import { LIMITS } from '../../model/limits.ts';
import { entryTree } from '../../model/lookup.ts';
import { type GameJson, readFile } from '../load.ts';
import type { GameProgram, Version } from '../program.ts';
import { adopt } from './adopt.ts';

export function entryName({ project }: Version): string | undefined {
  return entryTree(project, gameNodes)?.name;
}

/** Those of its tasks that the protocol can name. */
export function taskNames({ tasks }: GameProgram): string[] {
  return [...tasks.keys()].filter(({ length }) => length <= LINK_LIMITS.nameLength).slice(0, LIMITS.nodes);
}

/** The JSON text of the whole program, which starts from that tree or else from its entry. */
export function projectText({ files, project }: Version, tree: string | undefined): string {
  const read: readonly (GameJson & { readonly tasks?: unknown })[] = files.map(readFile);
  const entry = tree ?? project.entry;
  if (read.length === 1) return JSON.stringify({ ...read[0], entry });
  const tasks = new Map(
    read
      .flatMap((file) => file.tasks)
      .filter(isRecord)
      .map((task) => [task.name, task]),
  );
  return JSON.stringify({
    format: JSON_FORMAT,
    version: Math.max(...read.map(({ version }) => version)),
    name: read[0]!.name,
    entry,
    trees: project.trees,
    tasks: [...tasks.values()],
    blackboard: project.blackboard,
  });
}

/**
 * Makes the edit the program's version, or throws if a tree that the game has used could no longer run.
 * Of several files, those that share no tree with the edit stay. `tree` is the one that it was pushed to.
 */
export function applyEdit(program: GameProgram, tree: string | undefined, text: string): void {
  const { files, project, engines } = program.version;
  const edit = readFile(text);
  const trees = new Set(edit.trees.map(({ name }) => name));
  const keys = new Set(edit.blackboard?.map(({ key }) => key));
  const others = (files.length > 1 ? files.map(readFile) : []).map((file) =>
    file.trees.some(({ name }) => trees.has(name))
      ? undefined
      : { ...file, blackboard: file.blackboard?.filter(({ key }) => !keys.has(key)) },
  );
  const [first, ...rest] = others;
  // Only an edit of the first file, pushed to the entry, says where the program starts.
  const entry = tree === undefined && !first ? edit.entry : project.entry;
  const own = { ...edit, entry };
  const version = program.compile([first, own, ...rest].filter(Boolean), entry);
  for (const used of engines.keys()) program.engineOf(used, version);
  version.adopt = adopt;
  program.version = version;
}
