// Reads the autoload's account of a running tree, with the types and names that reading its scene gives.
import * as z from 'zod/mini';
import type { RunningTree } from '../../../model/dialect.ts';
import { patched } from '../../../model/edits/update.ts';
import { derivedIds } from '../../../model/ids.ts';
import { LIMITS } from '../../../model/limits.ts';
import { unlessEmpty } from '../../../model/lists.ts';
import { InputError } from '../../../model/problem.ts';
import { type TaskDeclaration, type TreeNode, createProject } from '../../../model/project.ts';
import { beehaveNodes } from '../node-set.ts';
import { TREE_TYPE } from '../nodes/decorators.ts';
import { WEIGHT } from '../nodes/record.ts';
import { parseProperty } from '../properties.ts';
import { VERSION_SETTING, rankOf } from '../version.ts';
import type { GdScriptKind } from './gdscript.ts';
import { builtInType } from './library.ts';
import { stemOf } from './paths.ts';
import { portName } from './properties.ts';
import { GUESSED, TYPES } from './read.ts';

const nodeSchema = z.object({
  /** An index in `nodes`, or -1. */
  parent: z.int(),
  name: z.string(),
  kind: z.enum(['tree', 'action', 'condition', 'composite', 'decorator', 'foreign']),
  /** Its script's path: `SCENE::ID` for an embedded one, and empty for one made in memory. */
  script: z.string(),
  scriptName: z.string(),
  /** Its exported properties, as a scene would have them. */
  ports: z.array(z.tuple([z.string(), z.string()])),
  /** Under a random composite that uses weights. */
  weight: z.optional(z.number()),
});

/** Its nodes are in pre-order. */
const accountSchema = z.object({ scene: z.string(), version: z.string(), nodes: z.array(nodeSchema) });

type Described = z.infer<typeof nodeSchema>;

function parseAccount(text: string, fail: (message: string) => never): z.infer<typeof accountSchema> {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    fail('is not JSON');
  }
  const { data, error } = z.safeParse(accountSchema, json);
  return data ?? fail(`is not as the autoload writes it, at "${error?.issues[0]?.path.join('.') ?? ''}"`);
}

function taskNameOf({ script, scriptName, name }: Described): string {
  const embeddedId = script.split('::')[1];
  return embeddedId === undefined && script ? stemOf(script) : scriptName || embeddedId || name;
}

function declarationOf(described: Described, hasChildren: boolean): TaskDeclaration {
  const ports = described.ports.map(([name]) => ({ name: portName(name) }));
  const task = { name: taskNameOf(described), parameters: [], ports };
  return described.kind === 'foreign'
    ? { ...task, kind: hasChildren ? 'composite' : 'action', description: GUESSED }
    : { ...task, kind: described.kind as GdScriptKind };
}

/** A scene leaves out what has its default. */
function portsOf({ ports, weight }: Described, builtIn: string | undefined): TreeNode['ports'] {
  const properties = builtIn === undefined ? undefined : beehaveNodes.nodeTypes.get(builtIn)!.ports;
  const kept = ports.filter(([name, value]) => {
    const property = properties?.find((port) => port.name === name);
    if (!property) return builtIn === undefined;
    return (
      !!property.changed || parseProperty(property, value) !== parseProperty(property, property.default ?? '')
    );
  });
  const all = kept.map(([name, value]) => ({ name: portName(name), value }));
  if (weight !== undefined) all.push({ name: WEIGHT.name, value: String(weight) });
  return unlessEmpty(all);
}

export function readRunning(text: string, gameName: string): RunningTree {
  const fail = (fault: string): never => {
    throw new InputError('malformed', `The game’s account of its tree ${fault}.`, { file: gameName });
  };
  const { scene, version, nodes } = parseAccount(text, fail);
  if (nodes.length === 0 || nodes.length > LIMITS.nodes) fail('has no nodes, or more than the limit');
  const name = stemOf(scene) || nodes[0]!.name || gameName;
  const nextId = derivedIds();
  const id = nextId(name, 0);
  const tasks = new Map<string, TaskDeclaration>();
  let next = 0;
  const read = (depth: number): TreeNode => {
    const index = next++;
    const described = nodes[index]!;
    if (depth > LIMITS.nesting) fail(`nests deeper than the limit of ${LIMITS.nesting} levels`);
    const builtIn = described.kind === 'tree' ? TREE_TYPE.type : builtInType(described.script);
    const task = builtIn ? undefined : declarationOf(described, nodes[next]?.parent === index);
    if (task) tasks.set(task.name, task);
    const children: TreeNode[] = [];
    while (nodes[next]?.parent === index) children.push(read(depth + 1));
    return patched<TreeNode>(
      { id: nextId(name, index + 1), type: builtIn ?? TYPES[task!.kind as GdScriptKind], args: [], children },
      { name: task?.name, label: described.name || undefined, ports: portsOf(described, builtIn) },
    );
  };
  const root = read(1);
  if (next < nodes.length) fail(`has "${nodes[next]!.name}" outside its parent`);
  const project = createProject(name, beehaveNodes.id, [{ id, name, root, loose: [] }]);
  const settings =
    rankOf(version) === undefined ? undefined : [{ name: VERSION_SETTING.name, value: version }];
  return { project: patched(project, { entry: name, tasks: [...tasks.values()], settings }) };
}
