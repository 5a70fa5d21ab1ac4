import type { Agent } from '../../engine/agent.ts';
import { type Evaluate, bindExpression } from '../../engine/expression.ts';
import { readPath } from '../../engine/fields.ts';
import { isRunning } from '../../engine/node-logic.ts';
import { isTruthy } from '../../engine/operators.ts';
import type { BaseProgram } from '../../engine/program.ts';
import type { WireAnyStop, WireRule } from '../../live/protocol.ts';
import type { GameAgent } from '../agent.ts';

export type Check = (agent: GameAgent) => void;

/** What to run as each thing happens to a node. */
export type NodeChecks = Record<'resume' | 'start' | 'success' | 'failure' | 'halt', Check | undefined>;

const TRIGGERS_OF = {
  tick: ['resume', 'start'],
  start: ['start'],
  success: ['success'],
  failure: ['failure'],
  halt: ['halt'],
  succeeded: ['success'],
  failed: ['failure'],
  halted: ['halt'],
} as const;

function both(first: Check | undefined, second: Check): Check {
  return first ? (agent) => (first(agent), second(agent)) : second;
}

export interface Hit {
  readonly agent: GameAgent;
  readonly id: number;
  readonly node?: number;
}

export interface RuleCheck {
  readonly id: number;
  readonly any: boolean;
  /** Throws where values do not suit their operator. */
  readonly evaluate: Evaluate<Agent>;
  /** All that it reads. */
  readonly inputs: readonly Evaluate<Agent>[];
}

/** What is looked for in the agents of one tree. */
export interface Checks {
  /** False if it is all for the watched agent. */
  readonly isForAny: boolean;
  readonly byNode: readonly (NodeChecks | undefined)[];
  /** Run when the key's value has changed. */
  readonly byKey: ReadonlyMap<string, Check>;
  readonly rules: readonly RuleCheck[];
  /** For each test of what happened in a tick, the agent in whose present tick it has. */
  readonly happened: (Agent | undefined)[];
}

function keyReader({ keys }: BaseProgram, key: string): Evaluate<Agent> {
  const slot = keys.slotOf(key);
  return (agent) => agent.blackboard.read(slot, key);
}

/** A condition that cannot be evaluated holds, so that a mistake in it is noticed. */
export function conditionOf(
  engine: BaseProgram,
  condition: string | undefined,
  names: Iterable<readonly [string, string]> | undefined,
): (agent: Agent) => boolean {
  if (condition === undefined) return () => true;
  const paths = new Map(names);
  const key = (name: string): Evaluate<Agent> => {
    const path = paths.get(name) ?? name;
    return path.includes('.') ? (agent) => readPath(agent.blackboard, path) : keyReader(engine, path);
  };
  let evaluate: Evaluate<Agent> | undefined;
  return (agent) => {
    try {
      return isTruthy((evaluate ??= bindExpression(condition, { key }).evaluate)(agent));
    } catch {
      return true;
    }
  };
}

function isForAny(stops: readonly WireAnyStop[], rules: readonly { readonly any: boolean }[]): boolean {
  return stops.length > 0 || rules.some(({ any }) => any);
}

/** The editor's breakpoints for any agent, and its rules. */
export class AnyStops {
  /** The first since the last was reported. */
  hit: Hit | undefined;
  /** Whether the editor has sent a list, even an empty one. It then stays with the game when the watched agent goes. */
  isSet = false;
  /** Whether its last list had anything for agents other than the watched one. */
  isForAny = false;
  #stops: readonly WireAnyStop[] = [];
  #rules: readonly WireRule[] = [];
  /** By id, the hits of each stop and rule that was last set. A rule's stay at zero. */
  #counts = new Map<number, number>();
  readonly #isHeld: () => boolean;

  /** What the game does to its agents while the trees are held is no hit. */
  constructor(isHeld: () => boolean) {
    this.#isHeld = isHeld;
  }

  get isEmpty(): boolean {
    return this.#stops.length + this.#rules.length === 0;
  }

  set(stops: readonly WireAnyStop[], rules: readonly WireRule[]): void {
    [this.#stops, this.#rules, this.isSet] = [stops, rules, true];
    this.isForAny = isForAny(stops, rules);
    this.#counts = new Map([...stops, ...rules].map(({ id }) => [id, this.#counts.get(id) ?? 0]));
    if (this.hit && !this.has(this.hit.id)) this.hit = undefined;
  }

  has(id: number): boolean {
    return this.#counts.has(id);
  }

  /** Forgets what names that program's nodes. The counts stay, for when the editor sets them again. */
  forgetNodes(id: string): void {
    this.#stops = this.#stops.filter(({ program, key }) => program !== id || key !== undefined);
    this.#rules = this.#rules.filter(({ program }) => program !== id);
  }

  /** `id` is that of the tree as a program of the protocol. A version that `isOld` gets nothing that names nodes. */
  checksOf(engine: BaseProgram, id: string | undefined, isOld: boolean): Checks {
    const byNode = engine.outline.map((): NodeChecks | undefined => undefined);
    const byKey = new Map<string, Check>();
    const happened: Checks['happened'] = [];
    const addCheck = (node: number, on: keyof typeof TRIGGERS_OF, check: Check): void => {
      const checks = (byNode[node] ??= {
        resume: undefined,
        start: undefined,
        success: undefined,
        failure: undefined,
        halt: undefined,
      });
      for (const trigger of TRIGGERS_OF[on]) checks[trigger] = both(checks[trigger], check);
    };
    const stops = this.#stops.filter(({ program }) => program === id);
    for (const stop of stops) {
      const { node, key, on = 'tick' } = stop;
      const holds = conditionOf(engine, stop.condition, stop.names);
      const run = (agent: GameAgent): void => {
        if (holds(agent)) this.#count(stop, agent);
      };
      if (key !== undefined) byKey.set(key, both(byKey.get(key), run));
      else if (node !== undefined && !isOld) addCheck(node, on, run);
    }
    const testReader = ([, test, nodes]: WireRule['tests'][number]): Evaluate<Agent> => {
      if (test === 'running')
        return ({ progress, base }) => {
          for (let at = 0; at < nodes.length; at++) if (isRunning(progress[base + nodes[at]!]!)) return true;
          return false;
        };
      const at = happened.push(undefined) - 1;
      for (const node of nodes) addCheck(node, test, (agent) => void (happened[at] = agent));
      return (agent) => happened[at] === agent;
    };
    const rules = this.#rules.flatMap((rule): RuleCheck[] => {
      if (rule.program !== id || isOld) return [];
      const inputs: Evaluate<Agent>[] = [];
      const key = (name: string): Evaluate<Agent> => {
        const test = rule.tests.find(([tested]) => tested === name);
        inputs.push(test ? testReader(test) : keyReader(engine, name));
        return inputs.at(-1)!;
      };
      try {
        return [
          { id: rule.id, any: rule.any, evaluate: bindExpression(rule.never, { key }).evaluate, inputs },
        ];
      } catch {
        // A rule that cannot be evaluated is not broken.
        return [];
      }
    });
    return { isForAny: isForAny(stops, rules), byNode, byKey, rules, happened };
  }

  #count({ id, node, skip }: WireAnyStop, agent: GameAgent): void {
    if (this.#isHeld()) return;
    const count = this.#counts.get(id)! + 1;
    this.#counts.set(id, count);
    if (count > skip) this.hit ??= { agent, id, node };
  }
}
