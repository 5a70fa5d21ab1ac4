// An id such as "Root.4" counts nodes, so after an edit to a script it may name another node.
// A saved agent therefore also says what such a node looked like.
import type { Instance, Outline } from '../engine/outline.ts';
import { memoByIdentity } from '../model/memo.ts';

/** The hash of a branch that occurs once in a tree, and a node's place in it in reading order. */
export type BranchPlace = readonly [hash: number, offset: number];

/** FNV-1a. Saved games hold its results, so neither it nor what it is given may change. */
function hashOf(value: unknown): number {
  const text = JSON.stringify(value);
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash >>> 0;
}

/** With the nodes' arguments, and then without. */
const branchesOf = memoByIdentity((outline: Outline) =>
  [true, false].map((hasArguments) => {
    const hashes = outline.map(() => 0);
    /** Undefined for a branch that occurs more than once. */
    const byHash = new Map<number, Instance | undefined>();
    for (const instance of outline.toReversed()) {
      const { index, node, args, children } = instance;
      const hash = hashOf([
        node.type,
        node.name,
        hasArguments && args,
        children.map((child) => hashes[child.index]),
      ]);
      hashes[index] = hash;
      byHash.set(hash, byHash.has(hash) ? undefined : instance);
    }
    return { hashes, byHash };
  }),
);

/** By the smallest branch around the node that has no double: first counting arguments, and then not. */
export function placesOf(instance: Instance, outline: Outline): BranchPlace[] {
  return branchesOf(outline).map(({ hashes, byHash }) => {
    let top = instance;
    while (top.parent && !byHash.get(hashes[top.index]!)) top = top.parent;
    return [hashes[top.index]!, instance.index - top.index];
  });
}

/** Undefined if the tree has neither branch exactly once, or if they lead to different nodes. */
export function instanceAt(places: readonly BranchPlace[], outline: Outline): Instance | undefined {
  const [one, other = one] = places.flatMap(([hash, offset], at) => {
    const top = branchesOf(outline)[at]?.byHash.get(hash);
    return (top && outline[top.index + offset]) ?? [];
  });
  return one === other ? one : undefined;
}
