// Explanations near a node that the game cannot report on, where what was seen may not be the cause.
import { type Instance, pathTo } from '../engine/outline.ts';
import { Status } from '../engine/status.ts';
import { nodeInSetup } from '../simulation/run-setup.ts';
import { type Frame, IDLE } from './frame.ts';
import type { Phrase } from './tick-story.ts';

const STATES = { [Status.Running]: 'Running', [Status.Succeeded]: 'Succeeded', [Status.Failed]: 'Failed' };

/** Undefined if no such node could have had a part in the node's state. */
export function whyUnknown(
  { setup, statuses, touchedAt, halted }: Frame,
  node: number,
): Phrase[] | undefined {
  const { agent, instance } = nodeInSetup(setup, node)!;
  const { outline, offset, unwatched = [] } = setup.agents[agent]!;
  if (unwatched.includes(instance.index))
    return ['Not watched: it may have run, but the game could not report that.'];
  const isHidden = ({ index }: Instance): boolean => unwatched.includes(index);
  const isActive = ({ index }: Instance): boolean => statuses[offset + index] !== IDLE;
  const status = statuses[node] as Status | typeof IDLE;
  // A result comes from the node's own branch. An idle node is so because of the nearest active one above it.
  const top = status === IDLE ? (pathTo(instance).findLast(isActive) ?? outline[0]!) : instance;
  const mayHaveRun = (hidden: Instance): boolean => {
    const above = pathTo(hidden).findLast((other) => !isHidden(other))!;
    return (
      above === top || (isActive(above) && touchedAt[offset + above.index] === touchedAt[offset + top.index])
    );
  };
  const cause = unwatched.find(
    (index) => index > top.index && index < top.end && mayHaveRun(outline[index]!),
  );
  if (cause === undefined) return undefined;
  const state = status !== IDLE ? STATES[status] : halted[node] ? 'Halted' : 'Not reached';
  return [
    `${state}. The reason is not known, since `,
    { instance: outline[cause]! },
    ' could not be watched.',
  ];
}
