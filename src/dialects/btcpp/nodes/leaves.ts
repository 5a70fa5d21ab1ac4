import { Status } from '../../../engine/status.ts';
import { CUSTOM, stubForMissingTree } from '../../../model/stand-ins.ts';
import { declarationOf, neededAtLoad, optional, required, untyped } from '../ports.ts';
import { IDLE, type Rules, type RunningNode, isOutcome } from '../run/running-node.ts';
import { store } from '../script/evaluate.ts';
import { versionOf } from '../version.ts';
import { WATCHED, passing, takeUpdate } from './decorators.ts';
import { type BtcppNodeType, family, leaf } from './record.ts';
import { SLEEP } from './timers.ts';

const { Running, Succeeded, Failed } = Status;

export function callTask({ agent, tree }: RunningNode, name: string): Status {
  const result = tree.taskNamed(name).tick(agent.actor, agent);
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
    return callTask(node, source.name ?? source.type);
  },
  onHalt({ agent, instance, tree }) {
    agent.listener?.task?.(instance.index, 'halts');
    agent.node = instance.index;
    tree.taskNamed(instance.node.name ?? instance.node.type).halt?.(agent.actor, agent);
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
  const target = ports.get<string>('output_key');
  const [source, value] = [ports.key('value'), ports.find('value')];
  if (source === undefined) entries.requireFit(target, ports.get<string>('value'), tree.version);
  // Version 3 keeps a literal as text, and copies even the lack of a value.
  if (tree.version === 3)
    entries.set(target, source === undefined ? ports.get<string>('value') : (value ?? null));
  else if (source !== undefined && typeof value === 'object') entries.set(target, value);
  else if (source !== undefined && value !== undefined) store(target, entries.read(source)!, entries);
  else store(target, ports.get<string>('value'), entries);
}

const scriptCondition: Rules = {
  tick(node) {
    const holds = node.ports.holds('code');
    node.explain(node.ports.describeTest('code', holds));
    return holds ? Succeeded : Failed;
  },
};

const condition = family('Built-in leaves', 'condition');
const reference = family('Trees', 'reference');

const AUTOREMAP = 'Whether every other key is that of the same name outside.';

export const LEAVES: readonly BtcppNodeType[] = [
  family('Your nodes', 'task')('Action', {
    description:
      "One of your robot's actions or conditions. In simulation it is a stub whose result you choose.",
    synonyms: ['task', 'condition', 'leaf', 'custom'],
    rules: action,
  }),
  family('Your nodes', 'composite')('Control', {
    description: 'One of your own controls. To simulate it, choose the built-in one that it acts like.',
    synonyms: ['custom', 'composite'],
    ...CUSTOM,
    passesSkip: () => false,
  }),
  family('Your nodes', 'decorator')('Decorator', {
    description:
      'One of your own decorators. To simulate it, choose what it acts like: Sequence, if it only runs its child.',
    synonyms: ['custom'],
    ...CUSTOM,
    passesSkip: () => false,
  }),
  reference('SubTree', {
    description:
      'Runs another tree, with a blackboard of its own. Its ports connect inner keys to outer ones.',
    synonyms: ['reference', 'tree', 'include'],
    ports: [
      { ...optional('_autoremap', 'bool', AUTOREMAP, 'false'), version: 4 },
      {
        ...optional('__shared_blackboard', 'bool', 'Whether it uses the outer blackboard.', 'false'),
        version: 3,
      },
    ],
    sharingPorts: (project) => [
      { name: versionOf(project) === 3 ? '__shared_blackboard' : '_autoremap', value: 'true' },
    ],
    standIn: stubForMissingTree,
    rules: passing,
  }),
  reference('SubTreePlus', {
    description: "Runs another tree, with ports that work as version 4's do.",
    group: 'Version 3',
    version: 3,
    ports: [optional('__autoremap', 'bool', AUTOREMAP, 'false')],
    standIn: stubForMissingTree,
    rules: passing,
  }),
  leaf('AlwaysSuccess', {
    description: 'Succeeds at once.',
    aliases: ['Succeed'],
    icon: 'thumbUp',
    rules: { tick: () => Succeeded },
  }),
  leaf('AlwaysFailure', {
    description: 'Fails at once.',
    aliases: ['Fail'],
    icon: 'thumbDown',
    rules: { tick: () => Failed },
  }),
  leaf('Script', {
    neverFails: true,
    description: 'Runs a script on the blackboard, and succeeds.',
    synonyms: ['assign', 'set'],
    icon: 'script',
    isStatement: true,
    version: 4,
    ports: [neededAtLoad('code', 'script', 'Statements separated by ";", such as count := 0.')],
    rules: instant(({ ports }) => ports.run('code')),
  }),
  condition('ScriptCondition', {
    description: 'Succeeds if a script is true, and otherwise fails.',
    synonyms: ['check', 'compare', 'expression'],
    icon: 'equal',
    isStatement: true,
    version: 4,
    ports: [neededAtLoad('code', 'script', 'The condition, such as battery > 20.')],
    rules: scriptCondition,
  }),
  leaf('SetBlackboard', {
    neverFails: true,
    description: 'Stores a text, or a copy of an entry, on the blackboard.',
    icon: 'pencil',
    isStatement: true,
    ports: [
      {
        ...required('output_key', 'key', 'The name of the entry, without braces.'),
        direction: 'out',
        untyped: true,
      },
      untyped(required('value', 'string', 'A text, or the {key} to copy.')),
    ],
    rules: instant(setBlackboard),
  }),
  leaf('UnsetBlackboard', {
    neverFails: true,
    description: "Deletes an entry from this tree's own blackboard.",
    synonyms: ['erase', 'delete'],
    icon: 'trash',
    version: 4,
    ports: [{ ...required('key', 'key', 'The name of the entry, without braces.'), direction: 'out' }],
    rules: instant(({ ports, entries }) => entries.unset(ports.get<string>('key'))),
  }),
  condition('WasEntryUpdated', {
    description: 'Succeeds if an entry was written since it last looked.',
    icon: 'key',
    version: 4,
    ports: WATCHED,
    rules: { tick: (node) => (takeUpdate(node) ? Succeeded : Failed), watches: 'entry' },
  }),
  SLEEP,
];
