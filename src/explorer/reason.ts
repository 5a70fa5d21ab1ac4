import type { Instance } from '../engine/outline.ts';
import { Status } from '../engine/status.ts';
import { describeArguments, mentionOf } from '../model/mention.ts';
import { titleOf } from '../model/node-type.ts';
import type { CompiledTree } from './compiled-tree.ts';
import type { Proof } from './prover.ts';

const list = new Intl.ListFormat('en-GB');

const MOST_NAMED = 3;

/** A node with its values, even if it has children or ports: "Timeout 2 seconds". */
export function describeNode({ dialect, project }: CompiledTree, { node, type }: Instance): string {
  if (type.isStatement && type.summaryOf)
    return `${titleOf(node, dialect)} ${type.summaryOf(project, dialect, node)}`;
  if (node.label || type.role === 'task' || type.role === 'reference') return mentionOf(node, dialect);
  const args = type.rest?.perChild ? node.args.slice(0, type.parameters.length) : node.args;
  return `${titleOf(node, dialect)} ${describeArguments({ ...node, args }, type)}`.trimEnd();
}

/** Says why the node is dead, from the slice that proved it. */
export function reasonFor(tree: CompiledTree, dead: Instance, slice: Proof): string {
  const name = (instance: Instance): string => describeNode(tree, instance);
  const parent = dead.parent!;
  const kept = slice.kept.map((index) => tree.outline[index]!);
  const before = parent.children[parent.children.indexOf(dead) - 1];
  const blocker = parent.type.logic ? before : undefined;
  if (blocker && slice.kept.includes(blocker.index) && !slice.answering.has(blocker.index))
    return `${name(blocker)}, which comes before, always faults.`;
  const decider = blocker ?? parent;
  const readers = kept.filter(({ index }) => index < dead.index && tree.facts[index]!.formulas.length > 0);
  const isInside = ({ index }: Instance): boolean =>
    index >= decider.index && index < (blocker?.end ?? dead.index);
  const keys = new Set(readers.filter(isInside).flatMap(({ index }) => [...tree.reads[index]!]));
  const others = readers.filter(
    (one) => one !== decider && [...keys].some((key) => tree.mentions(one.index, key)),
  );
  const limits = kept.filter(
    ({ type, index, end }) => type.interrupts && type.ownReason && index < parent.index && dead.index < end,
  );
  // Slices grow upwards, so a limit is the cause if the proof needed it as its top, or has no keys to go on.
  const limit = limits.find(({ index }) => index === slice.top || others.length === 0);
  const goesOn = parent.type.logic === 'and' ? 'succeeds' : 'fails';
  if (limit && !blocker) return `${name(limit)} always ends before ${name(parent)} gets to it.`;
  if (limit && blocker)
    return `${name(limit)} always ends before ${name(blocker)} ${blocker.children.length > 0 ? goesOn : 'does'}.`;
  const top = tree.outline[slice.top ?? 0]!;
  const within = top === parent ? '' : ` as part of ${name(top)}`;
  const clash = others.length > 0 ? `, given ${list.format(others.slice(-MOST_NAMED).map(name))}` : within;
  if (!blocker) {
    const { rest } = parent.type;
    return rest?.name === 'weight' && slice.top === parent.index
      ? `${name(parent)} never picks it: its weight is 0.`
      : `${name(parent)} never ${rest?.perChild ? 'picks' : 'runs'} it${clash}.`;
  }
  const { atStart, later = [] } = slice.summaries.get(blocker.index) ?? {};
  const isEndless = atStart && [...atStart, ...later].every((result) => result === Status.Running);
  return `${name(blocker)}, which comes before, never ${isEndless ? 'ends' : goesOn}${clash}.`;
}
