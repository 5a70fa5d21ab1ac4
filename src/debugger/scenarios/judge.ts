// Runs a scenario, and finds the first difference from what it expects.
import type { RunnableDialect } from '../../dialects/loader.ts';
import { compileExpression, expressionFault } from '../../engine/expression.ts';
import { ExpressionError, isTruthy } from '../../engine/operators.ts';
import { type Located, allNodes, treeNamed } from '../../model/lookup.ts';
import { memoByIdentity } from '../../model/memo.ts';
import type { Problem } from '../../model/problem.ts';
import type { Id, Project } from '../../model/project.ts';
import type { Rule } from '../../model/rule.ts';
import {
  type Expectation,
  type ExpectedStatus,
  type NodeReference,
  type Scenario,
  lastTickOf,
} from '../../model/scenario.ts';
import { runBlockers, validate } from '../../model/validate.ts';
import { runningAlone } from '../../simulation/alone.ts';
import { type RunSetup, nodeInSetup } from '../../simulation/run-setup.ts';
import type { RunEvent } from '../chunk.ts';
import type { BoardEntry } from '../frame.ts';
import { brokenRules } from '../rules.ts';
import { withRunStubs } from '../simulated-run.ts';
import { anchorOf } from './inputs.ts';
import { describeNode, resolve, resolveAgent } from './references.ts';
import { Replay, type Work, isFault, statusOfEvent } from './replay.ts';

export interface Failure {
  readonly message: string;
  /** Absent if the scenario could not start. */
  readonly tick?: number;
  /** The run-wide index of the node that it is about. */
  readonly node?: number;
  /** The place among the agents of the agent that it is about, where there is no node. */
  readonly agent?: number;
}

export interface Verdict {
  readonly failure: Failure | undefined;
  /** The run, up to the end of the failure's tick. Absent if the tree cannot run. */
  readonly replay: Replay | undefined;
  /** The nodes that were entered. */
  readonly ran: ReadonlySet<Id>;
}

type Of<Kind> = Extract<Expectation, { kind: Kind }>;

const WANTED: Record<ExpectedStatus, string> = {
  running: 'be running',
  succeeded: 'succeed',
  failed: 'fail',
  halted: 'be halted',
  idle: 'be idle',
};
const FOUND: Record<ExpectedStatus, string> = {
  running: 'was running',
  succeeded: 'succeeded',
  failed: 'failed',
  halted: 'was halted',
  idle: 'did not run',
};

const expressionOf = memoByIdentity(({ expression }: Of<'blackboard'>) => compileExpression(expression));

function namingFault(setup: RunSetup, { agent, node, via }: Partial<NodeReference>): string | undefined {
  if (resolveAgent(setup, agent) < 0) return `is for "${agent}", but no agent has that name`;
  if (node === undefined || resolve(setup, { agent, node, via }).length > 0) return undefined;
  return `is about a node that is no longer in the tree (id "${node}")`;
}

/** What keeps the scenario from being judged at all. */
function setupFault(setup: RunSetup, { inputs, expectations }: Scenario): string | undefined {
  if (expectations.length === 0) return 'It has no expectations.';
  for (const [at, expectation] of expectations.entries()) {
    const fault = namingFault(setup, expectation);
    if (fault) return `Expectation ${at + 1} ${fault}.`;
    const mistake = expectation.kind === 'blackboard' && expressionFault(expectation.expression);
    if (mistake) return `Expectation ${at + 1} has a mistake. ${mistake}`;
  }
  for (const [at, input] of inputs.entries()) {
    const fault =
      namingFault(setup, anchorOf(input) ?? {}) ??
      ((input.kind === 'write' || input.kind === 'chance' || input.kind === 'event') &&
        namingFault(setup, input));
    if (fault) return `Input ${at + 1} ${fault}.`;
  }
  return undefined;
}

/** Holds expectations against one tick, in their order. Each method gives the difference, if there is one. */
class TickJudge {
  readonly #setup: RunSetup;
  readonly #events: readonly RunEvent[];
  readonly #boards: readonly ReadonlyMap<string, BoardEntry>[];
  /** Where among the events the latest status that was expected in this very tick came. */
  #previous = -1;

  constructor({ setup, playhead }: Replay, events: readonly RunEvent[]) {
    this.#setup = setup;
    this.#events = events;
    this.#boards = playhead.frame.boards;
  }

  difference(expectation: Expectation): Failure | undefined {
    if (expectation.kind === 'blackboard') return this.#blackboard(expectation);
    const nodes = resolve(this.#setup, expectation);
    if (expectation.kind === 'status') return this.#status(expectation, nodes);
    const node = this.#events.find((event) => event.kind === 'enter' && nodes.includes(event.node))?.node;
    return node === undefined
      ? undefined
      : { node, message: `Expected ${describeNode(this.#setup, node)} never to run, but it ran.` };
  }

  #status({ when, status }: Of<'status'>, nodes: readonly number[]): Failure | undefined {
    const statuses = this.#events.map((event) =>
      nodes.includes(event.node) ? statusOfEvent(event) : undefined,
    );
    const found = statuses.findLast(Boolean) ?? 'idle';
    const at = statuses.indexOf(status, when === 'then' ? this.#previous + 1 : 0);
    if (at >= 0 && when !== 'by') this.#previous = at;
    if (at >= 0 || (status === 'idle' && found === 'idle')) return undefined;
    const node = nodes[0]!;
    const expected = `Expected ${describeNode(this.#setup, node)} to ${WANTED[status]}`;
    if (when === 'by') return { node, message: `${expected} by now, but that has not happened.` };
    if (!statuses.includes(status)) return { node, message: `${expected}, but it ${FOUND[found]}.` };
    const other = describeNode(this.#setup, this.#events[this.#previous]!.node);
    return { node, message: `${expected} after ${other}, but it came first.` };
  }

  #blackboard(expectation: Of<'blackboard'>): Failure | undefined {
    const agent = resolveAgent(this.#setup, expectation.agent);
    const get = (key: string): unknown => this.#boards[agent]!.get(key)?.value;
    const { evaluate, keys } = expressionOf(expectation);
    const owner = this.#setup.agents.length > 1 ? ` for ${this.#setup.agents[agent]!.name}` : '';
    const expected = `Expected ${expectation.expression}${owner}${expectation.when === 'by' ? ' by now' : ''}`;
    try {
      if (isTruthy(evaluate({ get }))) return undefined;
    } catch (error) {
      if (!(error instanceof ExpressionError)) throw error;
      return { agent, message: `${expected}, but it cannot be worked out. ${error.message}` };
    }
    const values = [...keys].map((key) => `${key} is ${JSON.stringify(get(key)) ?? 'not set'}`);
    return { agent, message: `${expected}, but ${values.join(' and ') || 'it does not hold'}.` };
  }
}

function mishap({ setup, missed: [missed] }: Replay, events: readonly RunEvent[]): Failure | undefined {
  const fault = events.find(isFault);
  if (fault) return { node: fault.node, message: `There was a fault. ${fault.text}` };
  const node = missed && resolve(setup, missed)[0];
  if (node === undefined) return undefined;
  return {
    node,
    message: `${describeNode(setup, node)} was not reached, so its result could not be forced.`,
  };
}

function brokenRule(
  { setup, playhead }: Replay,
  rules: readonly Rule[],
  events: readonly RunEvent[],
): Failure | undefined {
  const [broken] = brokenRules(rules, playhead.frame, events);
  if (!broken) return undefined;
  const { rule, agent, node } = broken;
  const whose = setup.agents.length > 1 ? ` by ${setup.agents[agent]!.name}` : '';
  return { agent, node, message: `The rule "${rule.name}" was broken${whose}: ${rule.never}` };
}

function* firstFailure(
  replay: Replay,
  scenario: Scenario,
  rules: readonly Rule[],
  entered: Set<number>,
): Work<Failure | undefined> {
  const message = setupFault(replay.setup, scenario);
  if (message) return { message };
  const open = new Set(scenario.expectations);
  for (let tick = 1, lastTick = lastTickOf(scenario); tick <= lastTick; tick++) {
    const events = replay.tick();
    for (const { kind, node } of events) if (kind === 'enter') entered.add(node);
    const failure = mishap(replay, events) ?? brokenRule(replay, rules, events);
    if (failure) return { ...failure, tick };
    const judge = new TickJudge(replay, events);
    for (const expectation of open) {
      const [isDue, isNever] = [expectation.tick === tick, expectation.kind === 'never'];
      if (!isDue && 'when' in expectation && expectation.when !== 'by') continue;
      const difference = judge.difference(expectation);
      if (difference && (isDue || isNever)) return { ...difference, tick };
      if (isDue || (!difference && !isNever)) open.delete(expectation);
    }
    yield;
  }
  return undefined;
}

const problemsOf = memoByIdentity((dialect: RunnableDialect) =>
  memoByIdentity((project: Project) => validate(project, dialect)),
);

/** Why the scenario cannot run, if it cannot. Its tree and stubs may supply what the project lacks. */
export function blockerOf(
  project: Project,
  dialect: RunnableDialect,
  { tree: name, stubs }: Pick<Scenario, 'tree' | 'stubs'>,
): string | undefined {
  const tree = treeNamed(project, name);
  if (name !== undefined && !tree) return `There is no tree named "${name}" to run.`;
  const base = tree ? runningAlone(project)(tree) : project;
  const blockersOf = (of: Project): Problem[] => runBlockers(of, dialect, problemsOf(dialect)(of));
  const mayDiffer = blockersOf(base).length > 0 || stubs.some(({ kind }) => kind === 'actsLike');
  const [blocker] = mayDiffer ? blockersOf(withRunStubs(base, stubs)) : [];
  return blocker && `The tree cannot run. ${blocker.message}`;
}

/** Stops at the first difference. Nothing may be `scenarioSandboxPending` for the project. */
export function* runScenario(project: Project, dialect: RunnableDialect, scenario: Scenario): Work<Verdict> {
  const message = blockerOf(project, dialect, scenario);
  if (message) return { failure: { message }, replay: undefined, ran: new Set() };
  const replay = new Replay(project, dialect, scenario);
  const entered = new Set<number>();
  const failure = yield* firstFailure(replay, scenario, project.rules, entered);
  const ran = new Set([...entered].map((node) => nodeInSetup(replay.setup, node)!.instance.node.id));
  return { failure, replay, ran };
}

export function describeFailure({ tick, message }: Pick<Failure, 'tick' | 'message'>): string {
  return tick === undefined ? message : `Tick ${tick}: ${message}`;
}

/** Loose and disabled branches do not count. */
export function coverageOf(
  project: Project,
  runs: readonly ReadonlySet<Id>[],
): { total: number; missed: Located[] } {
  const nodes = allNodes(project).filter(({ live }) => live);
  return { total: nodes.length, missed: nodes.filter(({ node }) => !runs.some((ran) => ran.has(node.id))) };
}
