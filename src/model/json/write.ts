import { knownTrees, nodesOf } from '../lookup.ts';
import type { PortDeclaration, PortValue } from '../ports.ts';
import type {
  KeyDeclaration,
  Layout,
  NodeLayout,
  Note,
  Point,
  Project,
  TaskDeclaration,
  TaskParameter,
  Tree,
  TreeNode,
} from '../project.ts';
import type { Rule } from '../rule.ts';
import { type Anchor, type Expectation, type Scenario, type ScenarioInput, stubsIn } from '../scenario.ts';
import type { TaskBehaviour } from '../task-behaviour.ts';
import type { Character, World } from '../world.ts';
import { JSON_FORMAT, JSON_VERSION } from './header.ts';
import { Rows, printJson } from './print.ts';

/** Every field of a type, in the order of the file. A field added to the type must be added here to compile. */
type Fields<Type> = Record<keyof Type, unknown>;

function rows<Item>(items: readonly Item[], write: (item: Item) => unknown): Rows | undefined {
  return items.length > 0 ? new Rows(items.map(write)) : undefined;
}

function writePortValue({ name, value }: PortValue): Fields<PortValue> {
  return { name, value };
}

function writePort(port: PortDeclaration): Fields<PortDeclaration> {
  return {
    name: port.name,
    direction: port.direction,
    type: port.type,
    default: port.default,
    description: port.description,
  };
}

function writeNode({
  id,
  type,
  name,
  label,
  comment,
  disabled,
  args,
  ports,
  original,
  children,
}: TreeNode): Fields<TreeNode> {
  const written = args.length > 0 ? args : undefined;
  return {
    id,
    type,
    name,
    label,
    comment,
    disabled,
    args: written,
    ports: ports?.map(writePortValue),
    original,
    children: rows(children, writeNode),
  };
}

function writeTree({ id, name, parameters = [], locals = [], root, loose }: Tree): Fields<Tree> {
  return {
    id,
    name,
    parameters: rows(parameters, writeParameter),
    locals: rows(locals, writeKey),
    root: root ? writeNode(root) : undefined,
    loose: rows(loose, writeNode),
  };
}

function writeParameter(parameter: TaskParameter): Fields<TaskParameter> {
  return { name: parameter.name, kind: parameter.kind, default: parameter.default };
}

function writeTask({
  name,
  kind,
  description,
  parameters,
  ports,
  writes,
}: TaskDeclaration): Fields<TaskDeclaration> {
  return {
    name,
    kind,
    description,
    parameters: rows(parameters, writeParameter),
    ports: ports && new Rows(ports.map(writePort)),
    writes,
  };
}

function writeKey({ key, value, type, oneOf, team, description }: KeyDeclaration): Fields<KeyDeclaration> {
  return { key, value, type, oneOf, team, description };
}

function writeBehaviour({ task, node, kind, writes, ...settings }: TaskBehaviour): Fields<TaskBehaviour> {
  const given = Object.entries(settings).filter(
    ([, setting]) => !Array.isArray(setting) || setting.length > 0,
  );
  return {
    task,
    node,
    kind,
    ...Object.fromEntries(given.toSorted(([first], [second]) => (first < second ? -1 : 1))),
    writes: writes?.map(({ value, ...target }) => ({ ...target, value })),
  };
}

function writeCharacter({
  name,
  shape,
  colour,
  at,
  radius,
  speed,
  sight,
  team,
  tree,
  steered,
  blackboard,
}: Character): Fields<Character> {
  return {
    name,
    shape,
    colour,
    at: writePoint(at),
    radius,
    speed,
    sight,
    team,
    tree,
    steered,
    blackboard: rows(blackboard, writeKey),
  };
}

function writeWorld({ width, height, characters, waypoints, walls }: World): Fields<World> {
  return {
    width,
    height,
    characters: rows(characters, writeCharacter),
    waypoints: rows(waypoints, ({ name, at }) => ({ name, at: writePoint(at) })),
    walls: rows(walls, (wall) => ({ at: writePoint(wall.at), width: wall.width, height: wall.height })),
  };
}

function writePoint({ x, y }: Point): Fields<Point> {
  return { x, y };
}

const STEP_FIELDS =
  'tick when kind on agent node via nth status expression key event value stub draws held pointer anchor'.split(
    ' ',
  );

function writeStep(step: ScenarioInput | Expectation | Anchor): object {
  return {
    ...Object.fromEntries(STEP_FIELDS.map((field) => [field, Reflect.get(step, field)])),
    ...('stub' in step && { stub: writeBehaviour(step.stub) }),
    ...('anchor' in step && step.anchor && { anchor: writeStep(step.anchor) }),
  };
}

function writeScenario({ name, seed, tree, stubs, inputs, expectations }: Scenario): Fields<Scenario> {
  return {
    name,
    seed,
    tree,
    stubs: rows(stubs, writeBehaviour),
    inputs: rows(inputs, writeStep),
    expectations: rows(expectations, writeStep),
  };
}

function writeNodeLayout({ id, at, folded, expanded }: NodeLayout): Fields<NodeLayout> {
  return { id, at: at && writePoint(at), folded, expanded };
}

function writeNote({ id, tree, at, text }: Note): Fields<Note> {
  return { id, tree, at: writePoint(at), text };
}

function writeLayout({ direction, nodes, notes }: Layout): Fields<Layout> | undefined {
  const fields = {
    direction,
    nodes: rows(nodes, writeNodeLayout),
    notes: rows(notes, writeNote),
  };
  return Object.values(fields).some(Boolean) ? fields : undefined;
}

/** What a JSON file says beside the sections of a project. */
export interface JsonExtras {
  /** The scripts that it is the companion of, without their folders. */
  readonly scripts: readonly string[];
  /** The text of the script view, if that has comments which the trees do not hold. */
  readonly text?: string;
  /** False where the project takes its name from the file's. */
  readonly named: boolean;
}

/** The core nodes that version 1 lacks. */
const LATER_TYPES = new Set(['switch', 'utility', 'every', 'forEach', 'waitUntil', 'on', 'send']);
/** A name and a bracket, outside quotes. */
const CALL = /^(?:[^'"]|'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")*?\w\s*\(/;

function isOfVersion2({ dialect }: Project, { type, args, original }: TreeNode): boolean {
  if (dialect !== 'core') return !!original;
  const last = args.at(-1);
  return (
    LATER_TYPES.has(type) ||
    ((type === 'check' || type === 'set') && typeof last === 'string' && CALL.test(last))
  );
}

/** Whether the project holds anything that version 1 has no key for. */
export function needsVersion2(project: Project): boolean {
  const behaviours = [...project.behaviours, ...project.scenarios.flatMap(stubsIn)];
  return (
    project.rules.length > 0 ||
    project.scenarios.some(
      ({ tree, inputs }) =>
        tree !== undefined || inputs.some(({ kind }) => kind === 'chance' || kind === 'event'),
    ) ||
    behaviours.some((one) => one.node || one.writes || (one.kind === 'actsLike' && one.ports)) ||
    project.tasks.some(({ writes }) => writes) ||
    project.blackboard.some(({ description, type, oneOf, team }) => description ?? type ?? oneOf ?? team) ||
    knownTrees(project).some(
      (tree) =>
        tree.parameters ??
        tree.locals ??
        [...nodesOf(tree).values()].some(({ node }) => isOfVersion2(project, node)),
    )
  );
}

/** One node a line, keys in a fixed order and nothing empty, so that one edit is a small diff. */
export function writeProjectJson(
  project: Project,
  { scripts = [], text, named = true }: Partial<JsonExtras> = {},
): string {
  const { schema, absent = [] } = project;
  const fields: Fields<Omit<Project, 'schema' | 'absent' | 'autopilot'>> = {
    dialect: project.dialect,
    name: named ? project.name : undefined,
    entry: project.entry,
    settings: project.settings?.map(writePortValue),
    trees: new Rows(project.trees.map(writeTree)),
    tasks: rows(project.tasks, writeTask),
    blackboard: rows(project.blackboard, writeKey),
    behaviours: rows(project.behaviours, writeBehaviour),
    world: project.world && writeWorld(project.world),
    layout: writeLayout(project.layout),
    rules: rows(project.rules, ({ name, never }): Fields<Rule> => ({ name, never })),
    scenarios: rows(project.scenarios, writeScenario),
  };
  return printJson({
    $schema: schema,
    format: JSON_FORMAT,
    version: text !== undefined || needsVersion2(project) ? JSON_VERSION : 1,
    scripts: scripts.length > 0 ? scripts : undefined,
    ...fields,
    parked: rows(
      absent.filter(({ loose }) => loose.length > 0),
      ({ name, loose }) => ({ name, loose: rows(loose, writeNode) }),
    ),
    remembered: rows(absent, (tree) => writeTree({ ...tree, loose: [] })),
    text: text === undefined ? undefined : new Rows(text.split('\n')),
  });
}
