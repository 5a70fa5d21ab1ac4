import type { Agent } from '../../../engine/agent.ts';
import { scopeStarter } from '../../../engine/key-access.ts';
import type { BuildContext, NodeLogic } from '../../../engine/node-logic.ts';
import { describeType } from '../../../engine/operators.ts';
import { Failed, Running, type Status, Succeeded } from '../../../engine/status.ts';
import { ARGUMENT_KINDS } from '../../../model/argument.ts';
import { stubForMissingTree } from '../../../model/stand-ins.ts';
import { LEAF, begin, conclude } from './parts.ts';
import { type NodeRules, withEditorFields } from './record.ts';

/** Fails the task that the agent is at, with an error. */
export function failTask(agent: Agent, cause: string): Status {
  return agent.fault(agent.node, `${agent.program.outline[agent.node]!.node.name} ${cause}`);
}

export function refuseResult(agent: Agent, result: unknown): Status {
  const found = result === undefined ? 'nothing' : describeType(result);
  return failTask(agent, `must return true, false or a Status, but returned ${found}.`);
}

/** A simulation's tasks give the engine's own statuses. */
function settle(agent: Agent, result: unknown): Status {
  const isStatus = result === Running || result === Succeeded || result === Failed;
  return isStatus ? result : refuseResult(agent, result);
}

function callTask({ instance, taskNamed }: BuildContext): NodeLogic {
  const { tick, halt } = taskNamed(instance.node.name!);
  return {
    task: { call: tick, isPlain: true, settle },
    onHalt: halt && ((agent) => halt(agent.actor, agent)),
  };
}

function runTree({ instance, children: [root], keys }: BuildContext): NodeLogic {
  const { index } = instance;
  const start = scopeStarter({ instance: instance.children[0]!, keys });
  return {
    tick(agent) {
      if (begin(agent, index) && start) {
        agent.node = index;
        start(agent);
      }
      return conclude(agent, index, root!(agent));
    },
  };
}

const ANY_ARGUMENTS = { name: 'argument', kinds: ARGUMENT_KINDS, initial: { int: 0 } } as const;

/** A task has no `build` here, since the library calls a game's tasks in its own way. */
export const CALL_RULES: readonly NodeRules[] = [
  {
    type: 'task',
    role: 'task',
    children: LEAF,
    parameters: [],
    rest: ANY_ARGUMENTS,
  },
  {
    type: 'tree',
    title: 'Subtree',
    role: 'reference',
    children: LEAF,
    parameters: [],
    rest: ANY_ARGUMENTS,
    build: runTree,
  },
];

/** In a simulation, a reference whose tree is missing calls a stub of that name. */
const SIMULATED_RULES = /* @__PURE__ */ CALL_RULES.map((rules): NodeRules => ({
  ...rules,
  build: (context) => (context.children.length > 0 ? rules.build! : callTask)(context),
}));

export const CALLS = /* @__PURE__ */ withEditorFields(SIMULATED_RULES, 'Tasks', {
  task: {
    description:
      "Calls your game's code by name. Until you give it a behaviour, it is a stub whose result you choose.",
    synonyms: ['action', 'condition', 'leaf', 'custom'],
  },
  tree: {
    description:
      'Runs another tree of the project. Each reference has its own state, and passes values to the tree’s parameters.',
    group: 'Trees',
    synonyms: ['reference', 'tree', 'include'],
    standIn: stubForMissingTree,
  },
});
