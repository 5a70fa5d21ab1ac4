import { type Outline, counterpart } from '../../../engine/outline.ts';
import { NONE, type RunningNode } from './running-node.ts';

/** After an edit, makes the positions that a node remembers point at the same children as they did in `before`. */
export function realign(node: RunningNode, before: Outline): void {
  const old = counterpart(node.instance, before)?.children ?? [];
  const origins = node.children.map(({ instance }) => old.findIndex(({ key }) => key === instance.key));
  const moved = (position: number): number => (position === NONE ? NONE : origins.indexOf(position));
  const running = node.children.findIndex((child) => child.isRunning);
  const { cursor } = node;
  const afterPassed = origins.findLastIndex((origin) => origin !== NONE && origin < cursor) + 1;
  const isReplaced = (position: number): boolean => !counterpart(node.children[position]!.instance, before);
  const held = moved(node.held);
  node.held = running !== NONE ? running : held === NONE || isReplaced(held) ? NONE : held;
  node.cursor =
    running !== NONE ? running : cursor > 0 && moved(cursor) !== NONE ? moved(cursor) : afterPassed;
  node.mark = Math.max(moved(node.mark), running);
  node.failMark = moved(node.failMark);
}
