import { bindRule } from '../../debugger/rules.ts';
import { dialectOf } from '../../dialects/testing/all.ts';
import { Agent, type AgentSnapshot } from '../../engine/agent.ts';
import { isRunning } from '../../engine/node-logic.ts';
import { outlineTree } from '../../engine/outline.ts';
import { Program } from '../../engine/program.ts';
import { STATUS_WORDS, Status } from '../../engine/status.ts';
import type { Project } from '../../model/project.ts';

const { Running, Succeeded, Failed } = Status;

/**
 * The ids of the nodes that run, and the names of the rules that are broken, in some run of that many ticks without
 * a fault. It tries every result, draw and value of `n`, and shares nothing with the explorer but the engine.
 * Undefined if that takes more than `budget` visits of nodes.
 */
export function bruteForce(project: Project, ticks: number, budget: number): Set<string> | undefined {
  const dialect = dialectOf(project);
  const outline = outlineTree(project, project.trees[0]!, dialect);
  const found = new Set<string>();
  /** The choices of this tick, each as its position among that many. */
  let choices: [number, number][] = [];
  let [made, ended, isFaulty] = [0, -1, false];
  let events: string[] = [];
  const choose = <Item>(...items: Item[]) => items[(choices[made++] ??= [0, items.length])[0]]!;
  const write = () => agent.blackboard.set('n', choose(0, 1, 2, 3));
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
  agent.listener = {
    enter(node) {
      budget--;
      if (!isFaulty) found.add(outline[node]!.node.id);
      return undefined;
    },
    result(node, status) {
      events.push(`${STATUS_WORDS[status as Status]} ${node}`);
      if (node === ended) write();
      ended = -1;
    },
    halt: (node) => void events.push(`halted ${node}`),
    write() {},
    log: (_, level) => void (isFaulty ||= level === 'fault'),
  };
  const isTrue = (test: string, node: number) =>
    test === 'running' ? isRunning(agent.progress[node]!) : events.includes(`${test} ${node}`);
  let states = [agent.snapshot()];
  for (let tick = 0; tick < ticks; tick++) {
    const next = new Map<string, AgentSnapshot>();
    for (const state of states) {
      do {
        if (budget < 0) return undefined;
        agent.restore(state);
        [made, isFaulty, events] = [0, false, []];
        write();
        agent.runTick(1 / 60);
        if (!isFaulty) {
          for (const rule of project.rules)
            if (bindRule(outline)(rule)!.isBroken(agent.blackboard, isTrue)) found.add(rule.name);
          const after = agent.snapshot();
          next.set(`${after.progress.join()} ${after.slots.join()}`, after);
        }
        while (choices.length > 0 && ++choices.at(-1)![0] === choices.at(-1)![1])
          choices = choices.slice(0, -1);
      } while (choices.length > 0);
    }
    states = [...next.values()];
  }
  return found;
}
