import { resolve } from '../../../engine/scope.ts';
import { Status } from '../../../engine/status.ts';
import { declarationOf } from '../ports.ts';
import { IDLE, type Rules, type RunningNode, isOutcome } from '../run/running-node.ts';
import { store } from '../script/evaluate.ts';
import { takeUpdate } from './decorators.ts';

const { Running, Succeeded, Failed } = Status;

export function callTask({ agent, chosen, tree }: RunningNode, name: string): Status {
  const result = chosen ?? tree.taskNamed(name).tick(agent.actor, agent);
  if (typeof result !== 'boolean') return result;
  return result ? Succeeded : Failed;
}

/** The user's leaf is a stateful action unless the model declares it a condition. */
const action: Rules = {
  tick(node, before) {
    const { node: source } = node.instance;
    if (isOutcome(before) && declarationOf(node.tree.project, source)?.kind !== 'condition') {
      node.explain('it still held that result: an action runs again only once its parent has reset it');
      return before;
    }
    node.report('calls');
    if (before !== Running) {
      node.status = IDLE;
      node.report('starts');
    }
    return callTask(node, source.name!);
  },
  onHalt({ agent, instance, tree }) {
    agent.listener?.task?.(instance.index, 'halts');
    agent.node = instance.index;
    tree.taskNamed(instance.node.name!).halt?.(agent.actor, agent);
  },
};

function instant(work: (node: RunningNode) => unknown): Rules {
  return {
    tick(node) {
      work(node);
      return Succeeded;
    },
  };
}

function setBlackboard({ ports, entries, tree }: RunningNode): void {
  // Version 3 writes the entry in braces; version 4 reads the name from it.
  const target =
    (tree.version === 3 ? ports.key('output_key') : undefined) ?? ports.get<string>('output_key');
  const [source, value] = [ports.key('value'), ports.find('value')];
  if (source !== undefined && typeof value === 'object') entries.set(target, value);
  else if (source !== undefined && value !== undefined) store(target, entries.read(source)!, entries);
  else store(target, ports.get<string>('value'), entries);
}

function unsetBlackboard({ ports, agent, scope, instance }: RunningNode): void {
  const name = ports.get<string>('key');
  agent.node = instance.index;
  if (resolve(scope, name) === scope.prefix + name) agent.blackboard.delete(scope.prefix + name);
}

const scriptCondition: Rules = {
  tick(node) {
    const holds = node.ports.holds('code');
    node.explain(node.ports.describeTest('code', holds));
    return holds ? Succeeded : Failed;
  },
};

export const LEAVES: Readonly<Record<string, Rules>> = {
  Action: action,
  AlwaysSuccess: { tick: () => Succeeded },
  AlwaysFailure: { tick: () => Failed },
  Script: instant(({ ports }) => ports.run('code')),
  ScriptCondition: scriptCondition,
  SetBlackboard: instant(setBlackboard),
  UnsetBlackboard: instant(unsetBlackboard),
  WasEntryUpdated: { tick: (node) => (takeUpdate(node) ? Succeeded : Failed), watches: 'entry' },
};
