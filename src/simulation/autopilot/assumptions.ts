// All that the autopilot assumes of a project, and the project that a run gets with it.
import { dialectOf } from '../../dialects/loader.ts';
import { treeProblemsOf } from '../../dialects/tree-problems.ts';
import { type Formula, formulaOfExpression, valueFormula } from '../../engine/node-facts.ts';
import { type Instance, type Outline, outlineTree } from '../../engine/outline.ts';
import { groupBy } from '../../model/lists.ts';
import { memoByIdentity } from '../../model/memo.ts';
import type { Id, Json, KeyValue, Project, SuppliedKey, Tree } from '../../model/project.ts';
import { analyseReferences, referencesIn } from '../../model/references.ts';
import { standInOf } from '../../model/stand-ins.ts';
import { type TaskBehaviour, chosenBehaviour } from '../../model/task-behaviour.ts';
import { runBlockers } from '../../model/validate.ts';
import { rolesOf } from '../../model/world.ts';
import { behaviourIn } from '../behaviours.ts';
import { startingValues } from '../simulation.ts';
import { guessedBehaviours } from '../stand-in-guess.ts';
import { type KeyUser, suppliedKeys } from './supplied-keys.ts';
import { type InferredKind, inferKind } from './task-kinds.ts';

/** `name` is that of the tree, node, task or key, and `text` is a sentence that goes on from it. */
export type Assumption = { readonly name: string; readonly text: string; readonly node: Id } & (
  | { readonly kind: 'entry' }
  | { readonly kind: 'standIn'; readonly type: string }
  /** A `stub` stands for a missing tree, or for what only the real engine can work out. */
  | { readonly kind: 'task' | 'stub'; readonly role: InferredKind['role'] }
  | { readonly kind: 'key'; readonly supplied: SuppliedKey }
  /** A task's declared write. `value` is the first of those that it writes. */
  | { readonly kind: 'write'; readonly value: Json; readonly writers: readonly Writer[] }
  /** An event or a teammate's write. A starting value would not stand in for these. */
  | { readonly kind: 'event' | 'team' }
);

/** One use of a task, with a value for each key that the autopilot has it write. */
export interface Writer {
  readonly task: string;
  readonly node: Id;
  readonly role: InferredKind['role'];
  readonly writes: readonly KeyValue[];
}

const MOST_LISTED = 6;

/** The largest tree that no other runs. */
function likeliestEntry(project: Project): Tree | undefined {
  const dialect = dialectOf(project);
  const { expanded } = analyseReferences(project, dialect);
  const called = new Set(
    project.trees.flatMap((tree) => referencesIn(project, tree, dialect).map(({ target }) => target)),
  );
  const sizeOf = (tree: Tree): number => expanded.get(tree)?.nodes ?? 0;
  return project.trees
    .filter((tree) => tree.root && !called.has(tree))
    .toSorted((a, b) => sizeOf(b) - sizeOf(a))[0];
}

function describeKey({ kind, values }: SuppliedKey, users: readonly Instance[], isShared: boolean): string {
  const listed = values.slice(0, MOST_LISTED).map((value) => JSON.stringify(value));
  const choices = `${values.length > 1 ? 'one of ' : ''}${listed.join(', ')}${values.length > MOST_LISTED ? '…' : ''}`;
  if (kind === 'input' && isShared) return `is a team key with no teammate to set it, so it is ${choices}.`;
  if (kind === 'input') return `is set by nothing, so it is ${choices}.`;
  if (kind === 'event')
    return `is an event that nothing sends, so it comes now and then${values[0] === null ? '' : `, with ${choices}`}.`;
  if (kind === 'start') return `is ${choices} if it is read before it is written.`;
  const tasks = [...new Set(users.map(({ node }) => node.name))].join(' or ');
  return `is an output of ${tasks}, which writes ${choices}.`;
}

function describeStub({ type }: Instance, role: string): string {
  const stub = role === 'action' ? 'an action' : 'a condition';
  return type.role === 'reference'
    ? `is a tree that is not here, so it acts as ${stub}.`
    : `cannot be worked out here, so it acts as ${stub}.`;
}

function suppliedKeysOf(project: Project, outlines: readonly Outline[]): SuppliedKey[] {
  const dialect = dialectOf(project);
  const roles = rolesOf(project, dialect);
  const teammatesOf = ([root]: Outline): Outline[] => {
    const senders = roles.filter(
      ({ tree, character }) => tree === root!.tree && character?.team !== undefined,
    );
    const others = roles.filter((role) =>
      senders.some((one) => one !== role && one.character!.team === role.character?.team),
    );
    return outlines.filter(([other]) => others.some(({ tree }) => tree === other!.tree));
  };
  const users = outlines.flatMap((outline) => {
    const teammates = teammatesOf(outline);
    return dialect.factsOf(project, outline).map((facts, index): KeyUser => {
      const instance = outline[index]!;
      const behaviour =
        instance.children.length > 0
          ? undefined
          : behaviourIn(project, instance.node.name!, instance.node.id);
      const own = behaviour?.kind === 'expression' ? [formulaOfExpression(behaviour.expression)] : [];
      const formulas: Formula[] = [
        ...facts.formulas,
        ...own.map((one) => ({ kind: 'truth', parts: [one] }) as const),
      ];
      for (const write of behaviour?.writes ?? []) {
        const key = 'key' in write ? write.key : facts.ports?.find(({ name }) => name === write.port)?.key;
        if (key !== undefined)
          formulas.push({ kind: 'assign', parts: [{ kind: 'key', key }, valueFormula(write.value)] });
      }
      return { ...facts, formulas, instance, teammates, isPiloted: behaviour?.kind === 'autopilot' };
    });
  });
  const declared = new Map(project.blackboard.map((declaration) => [declaration.key, declaration]));
  for (const { character } of roles)
    for (const [key, value] of startingValues(project, character?.name))
      declared.set(key, { ...declared.get(key), key, value });
  const senses = project.world?.characters.some(({ sight }) => sight > 0);
  const isSetElsewhere = (key: string): boolean =>
    (!!senses && key === 'target') ||
    project.behaviours.some((behaviour) => behaviour.kind === 'code' && behaviour.code.includes(key));
  return suppliedKeys(users, declared, isSetElsewhere);
}

interface Plan {
  readonly project: Project;
  readonly assumptions: readonly Assumption[];
}

/** All but the keys. It has no outlines if the project still cannot run. */
const taskPlanOf = memoByIdentity((own: Project): Plan & { readonly outlines: readonly Outline[] } => {
  const dialect = dialectOf(own);
  const assumptions: Assumption[] = [];
  let project: Project = { ...own, autopilot: [] };
  const add = (behaviours: readonly TaskBehaviour[]): void => {
    const others = project.behaviours.filter((one) => one.node || !chosenBehaviour(behaviours, one.task));
    project = { ...project, behaviours: [...others, ...behaviours] };
  };

  const [first] = rolesOf(own, dialect);
  const entry = !first!.character && !first!.tree && own.entry === undefined && likeliestEntry(own);
  if (entry) {
    project = { ...project, entry: entry.name };
    const text = 'is the entry, as the largest tree that no other runs.';
    assumptions.push({ kind: 'entry', name: entry.name, node: entry.root!.id, text });
  }

  const blockers = runBlockers(project, dialect, treeProblemsOf(entry ? project : own));
  const guesses = guessedBehaviours(project, dialect, blockers).filter(
    ({ task }) => !chosenBehaviour(own.behaviours, task),
  );
  add(guesses);
  if (blockers.length > 0 && runBlockers(project, dialect, treeProblemsOf(project)).length > 0)
    return { project, assumptions, outlines: [] };

  const trees = new Set(rolesOf(project, dialect).map(({ tree }) => tree!));
  const outlines = [...trees].map((tree) => outlineTree(project, tree, dialect));
  const usesOf = groupBy(outlines.flat(), ({ type, node }) =>
    type.role === 'task' ? node.name : standInOf(project, dialect, node)?.task,
  );
  const declared = new Map(own.tasks.map(({ name, kind }) => [name, kind]));
  const piloted: TaskBehaviour[] = [];
  for (const [name, uses] of usesOf) {
    if (name === undefined || chosenBehaviour(own.behaviours, name)) continue;
    const [behaviour, use, kind] = [behaviourIn(project, name), uses[0]!, declared.get(name)];
    const node = use.node.id;
    if (behaviour.kind === 'actsLike') {
      const text = `has rules of your own, so it acts like ${use.type.title}.`;
      assumptions.push({ kind: 'standIn', name, node, type: behaviour.type, text });
    }
    if (behaviour.kind !== 'pattern') continue;
    const isDeclared = kind === 'action' || kind === 'condition';
    const { role, reason } = isDeclared ? { role: kind, reason: '' } : inferKind(name, uses);
    piloted.push({ task: name, kind: 'autopilot', role });
    const text = `is ${role === 'action' ? 'an' : 'a'} ${role}, going by ${reason}.`;
    if (use.type.role !== 'task')
      assumptions.push({ kind: 'stub', name, node, role, text: describeStub(use, role) });
    else if (!isDeclared) assumptions.push({ kind: 'task', name, node, role, text });
  }
  add(piloted);
  return { project, assumptions, outlines };
});

const planOf = memoByIdentity((own: Project): Plan => {
  const { project, outlines, assumptions: ofTasks } = taskPlanOf(own);
  const assumptions = [...ofTasks];
  const keys = suppliedKeysOf(project, outlines);
  const instances = new Map<string, Instance>(outlines.flat().map((instance) => [instance.key, instance]));
  const writers = new Set<string | undefined>(own.tasks.flatMap(({ name, writes }) => (writes ? name : [])));
  const written = groupBy(
    keys.flatMap(({ key, values, writers: places }) =>
      places.map((place) => ({ id: instances.get(place)!.node.id, key, value: values[0]! })),
    ),
    ({ id }) => id,
  );
  const writerOf = ({ name, id }: Instance['node']): Writer => {
    const behaviour = behaviourIn(project, name!, id);
    const values = new Map(written.get(id)!.map(({ key, value }) => [key, value]));
    return {
      task: name!,
      node: id,
      role: behaviour.kind === 'autopilot' ? behaviour.role : 'action',
      writes: [...values].map(([key, value]) => ({ key, value })),
    };
  };
  for (const supplied of keys) {
    const users = (supplied.kind === 'output' ? supplied.writers : supplied.readers).map((key) =>
      instances.get(key)!,
    );
    const isShared =
      supplied.kind === 'input' && own.blackboard.some(({ key, team }) => team && key === supplied.key);
    const text = describeKey(supplied, users, isShared);
    const line = { name: supplied.key, node: users[0]!.node.id, text };
    if (supplied.kind === 'event') assumptions.push({ ...line, kind: 'event' });
    else if (isShared) assumptions.push({ ...line, kind: 'team' });
    else if (supplied.kind === 'output' && users.some(({ node }) => writers.has(node.name)))
      assumptions.push({
        ...line,
        kind: 'write',
        value: supplied.values[0]!,
        writers: [...new Set(users.map(({ node }) => node))].map(writerOf),
      });
    else assumptions.push({ ...line, kind: 'key', supplied });
  }
  return { project: { ...project, autopilot: keys }, assumptions };
});

const ORDER: readonly Assumption['kind'][] = [
  'entry',
  'standIn',
  'stub',
  'event',
  'key',
  'team',
  'write',
  'task',
];

/** The boldest come first. Of a project that still cannot run, only the entry is listed. */
export const assumptionsOf = memoByIdentity((project: Project): readonly Assumption[] =>
  planOf(project).assumptions.toSorted((a, b) => ORDER.indexOf(a.kind) - ORDER.indexOf(b.kind)),
);

/** `withAutopilot` and `assumptionsOf` for a run in which the autopilot leaves the `held` keys alone. */
export function planHolding(own: Project, held: readonly string[]): Plan {
  const project = withAutopilot(own);
  const autopilot = project.autopilot!.filter(({ kind, key }) => kind === 'event' || !held.includes(key));
  const assumptions = assumptionsOf(own).filter(
    ({ kind, name }) => !(['key', 'team', 'write'].includes(kind) && held.includes(name)),
  );
  return { project: { ...project, autopilot }, assumptions };
}

/** Like `withAutopilot`, but it supplies no keys, which take most of the time to work out. It is not for a run. */
export function withPilotedTasks(project: Project): Project {
  return taskPlanOf(project).project;
}

/** The project with its assumptions applied. It is for a run, and is never saved. */
export function withAutopilot(project: Project): Project {
  return planOf(project).project;
}
