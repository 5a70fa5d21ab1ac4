import { gameNodes } from '../dialects/core/nodes/game-set.ts';
import { isEqual } from '../engine/operators.ts';
import { ARGUMENT_KINDS } from '../model/argument.ts';
import { checkHeader, describeBadArgument, isRecord, quotedChoices } from '../model/json/header.ts';
import { type TreeJson, treesFromJson } from '../model/json/trees.ts';
import { RUN_LIMITS } from '../model/limits.ts';
import { unlessEmpty } from '../model/lists.ts';
import { describeError } from '../model/problem.ts';
import { KEY_TYPES, type KeyDeclaration, type Project, type Tree, createProject } from '../model/project.ts';

export interface GameJson {
  readonly version: number;
  readonly name?: string;
  readonly entry?: string;
  readonly trees: readonly TreeJson[];
  readonly blackboard?: readonly KeyDeclaration[];
}

export function insist(holds: boolean, path: string, wanted: string): asserts holds {
  if (!holds) throw new Error(`${path} must be ${wanted}.`);
}

export function checkEach(list: unknown, path: string, check: (item: unknown, path: string) => void): void {
  if (list === undefined) return;
  insist(Array.isArray(list), path, 'a list');
  list.forEach((item, index) => check(item, `${path}[${index}]`));
}

function isArgument(value: unknown): boolean {
  if (!isRecord(value)) return typeof value === 'string' || typeof value === 'boolean';
  if (Object.keys(value).length !== 1) return false;
  return (
    Number.isInteger(value.int) ||
    Number.isFinite(value.float) ||
    typeof (value.enum ?? value.key) === 'string'
  );
}

function checkArgument(value: unknown, path: string): void {
  if (!isArgument(value)) throw new Error(`${path}: ${describeBadArgument(value)}`);
}

export function checkText(value: unknown, path: string): void {
  insist(typeof value === 'string', path, 'text');
}

function checkChoice(value: unknown, path: string, choices: readonly unknown[]): void {
  insist(choices.includes(value), path, quotedChoices(choices));
}

/** Each item must be an object with text in the `field`. */
export function checkRecords(
  list: unknown,
  path: string,
  noun: string,
  field: string,
  check?: (item: Readonly<Record<string, unknown>>, path: string) => void,
): void {
  checkEach(list, path, (item, at) => {
    insist(isRecord(item) && typeof item[field] === 'string', at, `${noun} "${field}"`);
    check?.(item, at);
  });
}

function checkNode(node: unknown, path: string, depth: number): void {
  if (depth > RUN_LIMITS.nesting)
    throw new Error(`A tree is nested deeper than the limit of ${RUN_LIMITS.nesting} levels.`);
  insist(isRecord(node) && typeof node.type === 'string', path, 'a node with a "type"');
  for (const key of ['id', 'name']) checkText(node[key] ?? '', `${path}.${key}`);
  checkEach(node.args, `${path}.args`, checkArgument);
  checkEach(node.children, `${path}.children`, (child, at) => checkNode(child, at, depth + 1));
}

function checkShape(json: unknown): asserts json is GameJson {
  checkHeader(json, [gameNodes.id], () => ({}));
  const { trees = null, blackboard } = json as Record<string, unknown>;
  checkRecords(trees, 'trees', 'a tree with a', 'name', (tree, path) => {
    checkRecords(tree.parameters, `${path}.parameters`, 'an object with a', 'name', (parameter, at) => {
      checkChoice(parameter.kind, `${at}.kind`, ARGUMENT_KINDS);
      if (parameter.default !== undefined) checkArgument(parameter.default, `${at}.default`);
    });
    checkRecords(tree.locals, `${path}.locals`, 'an object with a', 'key');
    if (tree.root) checkNode(tree.root, `${path}.root`, 1);
  });
  checkRecords(blackboard, 'blackboard', 'an object with a', 'key', ({ type, oneOf, team = false }, path) => {
    if (type !== undefined) checkChoice(type, `${path}.type`, KEY_TYPES);
    checkEach(oneOf, `${path}.oneOf`, checkText);
    checkChoice(team, `${path}.team`, [true, false]);
  });
}

/** A file's JSON, as text or parsed. `tickwood check` is the thorough reader. */
export function readFile(source: unknown): GameJson {
  const json: unknown = typeof source === 'string' ? JSON.parse(source.replace(/^\uFEFF/, '')) : source;
  checkShape(json);
  return json;
}

/** Takes from the files only what runs. The first gives the entry. */
export function loadProject(...sources: readonly unknown[]): Project {
  insist(sources.length > 0, 'The project', 'at least one file');
  const [trees, keys, ids] = [[] as Tree[], new Map<string, KeyDeclaration>(), new Set<string>()];
  /** By what a message calls a tree or a key, the first file that has it. */
  const origins = new Map<string, string>();
  const [first] = sources.map((source, at) => {
    let file = `File ${at + 1}`;
    const claim = (what: string, isSame?: boolean): void => {
      const other = origins.get(what) ?? file;
      if (other !== file && !isSame) throw new Error(`${what} in ${other}.`);
      origins.set(what, other);
    };
    try {
      const json = readFile(source);
      if (json.name) file += ` (${json.name})`;
      const running = json.trees.map(({ name, parameters, locals, root }) => {
        claim(`Tree "${name}" is also defined`);
        return { name, parameters: unlessEmpty(parameters), locals: unlessEmpty(locals), root };
      });
      for (const tree of treesFromJson(running, ids, () => ({})).trees) trees.push(tree);
      for (const { key, value = null, type, oneOf, team } of json.blackboard ?? []) {
        const declared = { key, value, type, oneOf: unlessEmpty(oneOf), team: team || undefined };
        claim(`The key "${key}" is declared differently`, isEqual(declared, keys.get(key)));
        keys.set(key, declared);
      }
      return json;
    } catch (error) {
      throw sources.length > 1 ? new Error(`${file}: ${describeError(error)}`) : error;
    }
  });
  return { ...createProject('', gameNodes.id, trees), entry: first!.entry, blackboard: [...keys.values()] };
}
