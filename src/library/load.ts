import { gameNodes } from '../dialects/core/nodes/game-set.ts';
import { checkHeader, describeBadArgument, isRecord } from '../model/json/header.ts';
import { type TreeJson, treesFromJson } from '../model/json/trees.ts';
import { LIMITS } from '../model/limits.ts';
import { type KeyDeclaration, type Project, createProject } from '../model/project.ts';

interface GameJson {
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

function checkNode(node: unknown, path: string, depth: number): void {
  if (depth > LIMITS.nesting)
    throw new Error(`A tree is nested deeper than the limit of ${LIMITS.nesting} levels.`);
  insist(isRecord(node) && typeof node.type === 'string', path, 'a node with a "type"');
  for (const key of ['id', 'name']) insist(typeof (node[key] ?? '') === 'string', `${path}.${key}`, 'text');
  checkEach(node.args, `${path}.args`, (argument, at) => {
    if (!isArgument(argument)) throw new Error(`${at}: ${describeBadArgument(argument)}`);
  });
  checkEach(node.children, `${path}.children`, (child, at) => checkNode(child, at, depth + 1));
}

function checkShape(json: unknown): asserts json is GameJson {
  checkHeader(json, [gameNodes.id], () => ({}));
  const { trees = null, blackboard } = json as Record<string, unknown>;
  checkEach(trees, 'trees', (tree, path) => {
    insist(isRecord(tree) && typeof tree.name === 'string', path, 'a tree with a "name"');
    if (tree.root) checkNode(tree.root, `${path}.root`, 1);
  });
  checkEach(blackboard, 'blackboard', (entry, path) => {
    insist(isRecord(entry) && typeof entry.key === 'string', path, 'an object with a "key"');
  });
}

export function parseJson(source: string | object): unknown {
  return typeof source === 'string' ? JSON.parse(source.replace(/^\uFEFF/, '')) : source;
}

/** Takes from a project's parsed JSON only what runs. `tickwood check` is the thorough reader. */
export function loadProject(json: unknown): Project {
  checkShape(json);
  const running = json.trees.map(({ name, parameters, locals, root }) => ({
    name,
    parameters,
    locals,
    root,
  }));
  const { trees } = treesFromJson(running, new Set(), () => ({}));
  return { ...createProject('', gameNodes.id, trees), entry: json.entry, blackboard: json.blackboard ?? [] };
}
