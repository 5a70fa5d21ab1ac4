import { SKIPPED, Status } from '../../../engine/status.ts';
import { type Rules, type RunningNode, isOutcome } from '../run/running-node.ts';
import { ScriptError } from '../script/parse.ts';
import type { Version } from '../version.ts';

const { Running, Succeeded, Failed } = Status;

/** The ports that say how many successes and failures end a Parallel. */
export function thresholdPorts(version: Version): [success: string, failure: string] {
  return version === 3 ? ['success_threshold', 'failure_threshold'] : ['success_count', 'failure_count'];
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
    const [successPort, failurePort] = thresholdPorts(node.tree.version);
    const [needed, fatal] = [threshold(node, successPort), threshold(node, failurePort)];
    const skipsCount = node.ports.get(successPort) < 0;
    const tally = {
      [Succeeded]: holding(node, Succeeded),
      [Failed]: holding(node, Failed),
      [Running]: 0,
      [SKIPPED]: 0,
    };
    for (const child of node.children) {
      if (!isOutcome(child.status)) tally[child.tick()]++;
      if (tally[Succeeded] + (skipsCount ? tally[SKIPPED] : 0) >= needed) return node.finish(Succeeded);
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

export const PARALLELS: Readonly<Record<string, Rules>> = { Parallel: parallel, ParallelAll: parallelAll };
