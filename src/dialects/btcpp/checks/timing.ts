import { LONG_SECONDS, type TimingRules, holdsCondition } from '../../../model/long-actions.ts';
import { portValue } from '../../../model/ports.ts';
import type { TreeNode } from '../../../model/project.ts';
import { btcppNodes } from '../node-set.ts';

const WAIT_PORTS = new Map([
  ['Sleep', 'msec'],
  ['Delay', 'delay_msec'],
]);
const LIMIT_PORTS = new Map([
  ['Repeat', 'num_cycles'],
  ['RetryUntilSuccessful', 'num_attempts'],
  ['RetryUntilSuccesful', 'num_attempts'],
]);

function numberIn({ type, ports }: TreeNode, names: ReadonlyMap<string, string>): number {
  return names.has(type) ? Number(portValue(ports, names.get(type)!)) : 0;
}

/** How long the node waits before anything else, or NaN if only a run can tell. */
export function secondsWaited(node: TreeNode): number {
  return numberIn(node, WAIT_PORTS) / 1000;
}

/** Whether it is a Repeat or a Retry without a limit. */
export function isUnlimited(node: TreeNode): boolean {
  return numberIn(node, LIMIT_PORTS) === -1;
}

export const TIMING: TimingRules = {
  interrupts: ({ ports }) => !!portValue(ports, '_while'),
  isEndless: (node, project) =>
    (node.type === 'KeepRunningUntilFailure' || (node.type === 'Repeat' && isUnlimited(node))) &&
    !holdsCondition(node, project, btcppNodes),
  isLongWait: (node) => secondsWaited(node) >= LONG_SECONDS,
};
