import { variationsIn } from '../../debugger/activity.ts';
import type { Recording } from '../../debugger/recording.ts';
import type { NodeAddress } from '../../debugger/scan.ts';
import { addressOfKey, watchStore } from '../session/run/marks.ts';
import type { SceneNode } from '../session/scene/scene.ts';
import type { TickWindow } from './window.ts';

export interface Lane {
  readonly item: SceneNode;
  readonly address: NodeAddress | undefined;
  readonly changes: boolean;
}

/** Bounds the work in a long run, where only the chunks that lead up to the window's end are looked at. */
const MOST_CHUNKS = 30;

/** Leaves that change, then branches that change, then steady nodes, then those that never ran; each in reading order. */
export function orderLanes(
  items: readonly SceneNode[],
  { chunks }: Recording,
  { from, span }: TickWindow,
): Lane[] {
  const end = Math.max(MOST_CHUNKS, chunks.findLastIndex(({ firstTick }) => firstTick <= from + span) + 1);
  const addresses = items.map(({ key }) => addressOfKey(watchStore.getState().watch, key));
  const variations = variationsIn(chunks.slice(end - MOST_CHUNKS, end), addresses);
  const groups: Lane[][] = [[], [], [], []];
  items.forEach((item, row) => {
    const group = { changing: item.children.length > 0 ? 1 : 0, steady: 2, idle: 3 }[variations[row]!];
    groups[group]!.push({ item, address: addresses[row], changes: group < 2 });
  });
  return groups.flat();
}
