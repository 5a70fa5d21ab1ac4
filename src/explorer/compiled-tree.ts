import { type BoundRule, bindRule } from '../debugger/rules.ts';
import { withRunStubs } from '../debugger/simulated-run.ts';
import type { Agent } from '../engine/agent.ts';
import type { RunnableDialect } from '../engine/driver.ts';
import { type Formula, type NodeFacts, formulaOfExpression, partsOf } from '../engine/node-facts.ts';
import type { RunnableNodeType, Tick } from '../engine/node-logic.ts';
import { type Outline, outlineTree } from '../engine/outline.ts';
import { Program } from '../engine/program.ts';
import type { Status } from '../engine/status.ts';
import type { Project, TaskDeclaration, Tree } from '../model/project.ts';
import { standInOf } from '../model/stand-ins.ts';
import type { TaskBehaviour } from '../model/task-behaviour.ts';
import { runningAlone } from '../simulation/alone.ts';
import { inferKind } from '../simulation/autopilot/task-kinds.ts';
import { questionOf } from '../simulation/autopilot/wishes.ts';
import type { Declarations } from '../simulation/key-types.ts';
import { keysRead } from '../simulation/key-values.ts';

/** The actor of an agent that is being explored. */
export interface TaskCaller {
  callTask(name: string): Status;
}

function horizonOf({ formulas }: NodeFacts): number {
  const parts = formulas.flatMap(partsOf);
  if (!parts.some((part) => part.kind === 'other' && part.operator === 'now')) return 0;
  const numbers = parts.flatMap((part) =>
    part.kind === 'value' && typeof part.value === 'number' ? part.value : [],
  );
  return 1 + 2 * Math.max(0, ...numbers);
}

/** A tree that runs alone, with what is known of its nodes. All searches of that tree share it. */
export class CompiledTree {
  readonly project: Project;
  readonly tree: Tree;
  readonly dialect: RunnableDialect;
  /** What was supplied so that it can run. */
  readonly guesses: readonly TaskBehaviour[];
  readonly outline: Outline<RunnableNodeType>;
  readonly program: Program;
  readonly facts: readonly NodeFacts[];
  /** By node index. */
  readonly reads: readonly ReadonlySet<string>[];
  readonly declared: Declarations;
  /** For how many seconds `now()` may bring something new by itself. */
  readonly horizon: number;
  readonly rules: readonly BoundRule[];
  readonly #kinds: ReadonlyMap<string, TaskDeclaration['kind']>;
  #firstAskers: Map<string, number> | undefined;
  #branchTicks: Tick[] | undefined;

  constructor(whole: Project, dialect: RunnableDialect, tree: Tree, guesses: readonly TaskBehaviour[]) {
    const project = withRunStubs(runningAlone(whole)(tree), guesses);
    const { drive } = dialect;
    this.tree = tree;
    this.dialect = dialect;
    this.guesses = guesses;
    this.project = project;
    this.outline = outlineTree(project, tree, dialect);
    this.program = new Program(this.outline, {
      keys: project.blackboard,
      taskNamed: (name) => ({ tick: (actor) => (actor as TaskCaller).callTask(name) }),
      drive: drive && ((context) => drive({ ...context, project })),
    });
    // V8 gives an object that begins with a spread a shape of its own, which makes each read ten times as slow.
    this.facts = dialect.factsOf(project, this.outline).map((facts) => Object.assign({}, facts));
    this.reads = this.facts.map(({ formulas }) => keysRead(formulas));
    this.declared = new Map(project.blackboard.map((declaration) => [declaration.key, declaration]));
    this.horizon = this.facts.reduce((most, facts) => Math.max(most, horizonOf(facts)), 0);
    this.rules = project.rules.flatMap((rule) => bindRule(this.outline)(rule) ?? []);
    this.#kinds = new Map(project.tasks.map(({ name, kind }) => [name, kind]));
  }

  /** Whether the node is a leaf whose result the game gives: a task, or anything that is a stub here. */
  callsTask(index: number): boolean {
    const { type, node, children } = this.outline[index]!;
    return children.length === 0 && (type.role === 'task' || !!standInOf(this.project, this.dialect, node));
  }

  /** For a node that `callsTask`. */
  taskNameOf(index: number): string {
    const { name, type } = this.outline[index]!.node;
    return name ?? type;
  }

  /** Whether the node is a task that cannot keep running, and writes only the keys that it declares. Only a declaration can promise that. */
  isCondition(index: number): boolean {
    const { type, node, children } = this.outline[index]!;
    return (
      children.length > 0 || type.role === 'condition' || this.#kinds.get(node.name ?? '') === 'condition'
    );
  }

  /** Whether a reader would take the task for a condition. */
  looksLikeCondition(index: number): boolean {
    const instance = this.outline[index]!;
    const kind = this.#kinds.get(instance.node.name ?? '');
    return (
      this.isCondition(index) ||
      (kind ?? inferKind(instance.node.name ?? '', [instance]).role) === 'condition'
    );
  }

  /** The first node that asks the game the same thing as this task does. A plausible game gives them one answer. */
  firstAsking(index: number): number {
    if (!this.looksLikeCondition(index)) return index;
    this.#firstAskers ??= new Map(
      this.outline
        .toReversed()
        .flatMap((one) => (one.children.length > 0 ? [] : [[questionOf(one), one.index]])),
    );
    return this.#firstAskers.get(questionOf(this.outline[index]!)) ?? index;
  }

  /** Whether the node reads or writes the key. */
  mentions(index: number, key: string): boolean {
    return this.facts[index]!.formulas.flatMap(partsOf).some(
      (part) => part.kind === 'key' && part.key === key,
    );
  }

  /** Whether the node's rules are a guess. */
  isGuessed(index: number): boolean {
    const { name } = this.outline[index]!.node;
    return this.guesses.some(({ task, kind }) => kind === 'actsLike' && task === name);
  }

  /** Not for a dialect that has a driver. */
  tickBranch(agent: Agent, index: number): void {
    (this.#branchTicks ??= this.program.branchTicks())[index]!(agent);
  }
}

export function formulaOfRule({ source }: BoundRule): Formula {
  return { kind: 'truth', parts: [formulaOfExpression(source)] };
}
