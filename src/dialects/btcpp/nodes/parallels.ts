import { SKIPPED, Status } from '../../../engine/status.ts';
import { type PortValue, portValue } from '../../../model/ports.ts';
import type { TreeNode } from '../../../model/project.ts';
import { parseInteger } from '../literals.ts';
import { optional, required } from '../ports.ts';
import { type Rules, type RunningNode, isOutcome } from '../run/running-node.ts';
import { ScriptError } from '../script/parse.ts';
import { type Version, versionOf } from '../version.ts';
import { type BtcppNodeType, control } from './record.ts';

const { Running, Succeeded, Failed } = Status;

/** The ports that say how many successes and failures end a Parallel. Up to 3.5.1 it had only one. */
export function thresholdPorts({ ports }: TreeNode, version: Version): [success: string, failure?: string] {
  if (version === 4) return ['success_count', 'failure_count'];
  const isOld =
    portValue(ports, 'success_threshold') === undefined && portValue(ports, 'threshold') !== undefined;
  return isOld ? ['threshold'] : ['success_threshold', 'failure_threshold'];
}

function threshold({ ports, children }: RunningNode, port: string): number {
  const given = ports.get(port);
  if (given > children.length)
    throw new ScriptError(`${port} is ${given}, which is more than it has children.`);
  return given < 0 ? Math.max(0, children.length + 1 + given) : given;
}

/** A finished child holds its result until the parallel ends, so that is all the memory it needs. */
function holding({ children }: RunningNode, outcome: Status): number {
  return children.filter(({ status }) => status === outcome).length;
}

const parallel: Rules = {
  tick(node) {
    const [successPort, failurePort] = thresholdPorts(node.instance.node, node.tree.version);
    const [needed, fatal] = [
      threshold(node, successPort),
      failurePort ? threshold(node, failurePort) : Infinity,
    ];
    const skipsCount = node.ports.get(successPort) < 0;
    // Version 3 counts a finished child only when the pass reaches it, and tests only the count that grew.
    const recounts = node.tree.version === 3;
    const tally = {
      [Succeeded]: recounts ? 0 : holding(node, Succeeded),
      [Failed]: recounts ? 0 : holding(node, Failed),
      [Running]: 0,
      [SKIPPED]: 0,
    };
    for (const child of node.children) {
      const held = isOutcome(child.status) ? child.status : undefined;
      const result = held ?? child.tick();
      if (recounts || !held) tally[result]++;
      const hasEnough = recounts
        ? result === Succeeded && tally[Succeeded] === needed
        : tally[Succeeded] + (skipsCount ? tally[SKIPPED] : 0) >= needed;
      if (hasEnough) return node.finish(Succeeded);
      if (recounts && result !== Failed) continue;
      if (tally[Failed] === fatal || node.children.length - tally[Failed] < needed)
        return node.finish(Failed);
    }
    return tally[SKIPPED] === node.children.length ? SKIPPED : Running;
  },
};

const parallelAll: Rules = {
  tick(node) {
    const fatal = threshold(node, 'max_failures');
    const results = node.children.map((child) => (isOutcome(child.status) ? child.status : child.tick()));
    if (results.every((result) => result === SKIPPED)) return SKIPPED;
    if (results.includes(Running)) return Running;
    const failures = holding(node, Failed);
    if (failures > 0) node.explain(`${failures} of its children failed, and max_failures is ${fatal}`);
    return node.finish(failures >= fatal ? Failed : Succeeded);
  },
};

export function successCountOf({ ports }: TreeNode): number {
  return parseInteger(portValue(ports, 'success_count') ?? '') ?? -1;
}

const FROM_THE_END = 'A negative number counts back from all of them, which is -1.';

const ALL_MUST_SUCCEED: PortValue = { name: 'success_threshold', value: '-1' };

export const PARALLELS: readonly BtcppNodeType[] = [
  control('Parallel', {
    description: 'Runs its children side by side until enough of them have succeeded or failed.',
    synonyms: ['concurrent', 'race'],
    icon: 'parallel',
    ports: [
      {
        ...optional('success_count', 'int', `How many children must succeed. ${FROM_THE_END}`, '-1'),
        version: 4,
      },
      { ...optional('failure_count', 'int', `How many failures end it. ${FROM_THE_END}`, '1'), version: 4 },
      {
        ...required('success_threshold', 'int', `How many children must succeed. ${FROM_THE_END}`),
        version: 3,
      },
      {
        ...optional('failure_threshold', 'int', `How many failures end it. ${FROM_THE_END}`, '1'),
        version: 3,
      },
      {
        ...optional('threshold', 'int', 'How many children must succeed, up to 3.5.1.'),
        version: 3,
        replacedBy: 'success_threshold',
      },
    ],
    startingPorts: (project) => (versionOf(project) === 3 ? [ALL_MUST_SUCCEED] : undefined),
    interrupts: true,
    passesSkip: (children, node) => successCountOf(node) >= 0 && children.every(Boolean),
    rules: parallel,
  }),
  control('ParallelAll', {
    description: 'Runs its children side by side, each to its end, and then counts the failures.',
    synonyms: ['concurrent'],
    icon: 'parallel',
    version: 4,
    ports: [optional('max_failures', 'int', `How many failures make it fail. ${FROM_THE_END}`, '1')],
    rules: parallelAll,
  }),
];
