import { bindRule } from '../../debugger/rules.ts';
import { dialectOf } from '../../dialects/testing/all.ts';
import { Agent, type AgentSnapshot } from '../../engine/agent.ts';
import { isRunning } from '../../engine/node-logic.ts';
import { outlineTree } from '../../engine/outline.ts';
import { Program } from '../../engine/program.ts';
import { advanceRandom, randomAt } from '../../engine/random.ts';
import { STATUS_WORDS, Status } from '../../engine/status.ts';
import { SCOPE_SEPARATOR } from '../../engine/tree-scope.ts';
import type { Project } from '../../model/project.ts';

const { Running, Succeeded, Failed } = Status;

/** What a game does to the agent. `choose` picks one of its arguments. */
interface Game {
  readonly choose: <Item>(...items: Item[]) => Item;
  readonly write: (agent: Agent) => void;
  /** The values that an event can have. */
  readonly values: readonly unknown[];
}

/** An agent, and a way to tick it that adds what happens to `found` and says whether it went without a fault. */
function gameOf(project: Project, { choose, write, values }: Game, found: Set<string>, onEnter = () => {}) {
  const dialect = dialectOf(project);
  const outline = outlineTree(project, project.trees[0]!, dialect);
  let [ended, isFaulty] = [-1, false];
  let events: string[] = [];
  const taskNamed = (name: string) => ({
    tick() {
      const status = name === 'C' ? choose(Succeeded, Failed) : choose(Succeeded, Failed, Running);
      if (name !== 'C' && status !== Running) ended = agent.node;
      return status;
    },
  });
  const drive = dialect.drive && ((context: object) => dialect.drive!({ ...context, project } as never));
  const agent = new Agent(new Program(outline, { taskNamed, drive, keys: project.blackboard }), undefined);
  agent.random = () => choose(0.25, 0.75);
  let sent = new Map<string, unknown>();
  agent.eventValue = (name) =>
    (sent.has(name) ? sent : sent.set(name, choose(undefined, ...values))).get(name);
  agent.listener = {
    enter(node) {
      onEnter();
      if (!isFaulty) found.add(outline[node]!.node.id);
      return undefined;
    },
    result(node, status) {
      events.push(`${STATUS_WORDS[status as Status]} ${node}`);
      if (node === ended) write(agent);
      ended = -1;
    },
    halt: (node) => void events.push(`halted ${node}`),
    write() {},
    log(node, level) {
      isFaulty ||= level === 'fault' || (level === 'warning' && outline[node]?.type.role === 'condition');
    },
  };
  const isTrue = (test: string, node: number) =>
    test === 'running' ? isRunning(agent.progress[node]!) : events.includes(`${test} ${node}`);
  const tick = (): boolean => {
    [isFaulty, events, sent] = [false, [], new Map()];
    write(agent);
    agent.runTick(1 / 60);
    for (const rule of isFaulty ? [] : project.rules)
      if (bindRule(outline)(rule)?.isBroken(agent.blackboard, isTrue)) found.add(rule.name);
    return !isFaulty;
  };
  return { agent, tick };
}

/**
 * The ids of the nodes that run, and the names of the rules that are broken, in some run of that many ticks without
 * a fault. It tries every result, draw, event and value of `n`, and shares nothing with the explorer but the engine.
 * Undefined if that takes more than `budget` visits of nodes.
 */
export function bruteForce(project: Project, ticks: number, budget: number): Set<string> | undefined {
  const found = new Set<string>();
  /** The choices of this tick, each as its position among that many. */
  let choices: [number, number][] = [];
  let made = 0;
  const choose = <Item>(...items: Item[]) => items[(choices[made++] ??= [0, items.length])[0]]!;
  const write = ({ blackboard }: Agent) => blackboard.set('n', choose(0, 1, 2, 3));
  const { agent, tick } = gameOf(project, { choose, write, values: [0, 1, 2, 3] }, found, () => budget--);
  let states = [agent.snapshot()];
  for (let count = 0; count < ticks; count++) {
    const next = new Map<string, AgentSnapshot>();
    for (const state of states) {
      do {
        if (budget < 0) return undefined;
        agent.restore(state);
        made = 0;
        if (tick()) {
          const after = agent.snapshot();
          next.set(
            `${after.progress.join()} ${after.slots.join()} ${JSON.stringify(after.taskStates)}`,
            after,
          );
        }
        while (choices.length > 0 && ++choices.at(-1)![0] === choices.at(-1)![1])
          choices = choices.slice(0, -1);
      } while (choices.length > 0);
    }
    states = [...next.values()];
  }
  return found;
}

const VALUES = [
  0,
  1,
  2,
  3,
  0,
  1,
  2,
  3,
  1.5,
  -1,
  true,
  false,
  '',
  'a',
  'b',
  null,
  [1, 2],
  [0],
  { x: 1, y: 0 },
];
/** By key. Those with a type get only values of that type. */
const WRITTEN = Object.entries<unknown[]>({
  n: VALUES,
  m: VALUES,
  mood: ['a', 'b', null],
  count: [0, 1, 1.5, 2, null],
});

/** As `bruteForce`, but only what some random runs show, in which keys and locals take values of any type that they can. */
export function randomRuns(project: Project, runs: number, ticks: number): Set<string> {
  const found = new Set<string>();
  let state = 1;
  const choose = <Item>(...items: Item[]) =>
    items[Math.floor(randomAt((state = advanceRandom(state))) * items.length)]!;
  const write = ({ blackboard }: Agent) => {
    for (const [key, values] of WRITTEN) blackboard.set(key, choose(...values));
    for (const [key] of blackboard.entries())
      if (key.includes(SCOPE_SEPARATOR) && choose(true, false, false)) blackboard.set(key, choose(...VALUES));
  };
  const { agent, tick } = gameOf(project, { choose, write, values: VALUES }, found);
  const start = agent.snapshot();
  for (let run = 0; run < runs; run++) {
    agent.restore(start);
    for (let count = 0; count < ticks; count++) {
      const before = agent.snapshot();
      if (!tick()) agent.restore(before);
    }
  }
  return found;
}
