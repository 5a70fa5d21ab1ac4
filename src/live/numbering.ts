// Shows the run of an engine's own account of a tree on the user's files, which have references that it may lack.
import { dialectOf } from '../dialects/loader.ts';
import { type Instance, type Outline, outlineTree } from '../engine/outline.ts';
import { entryTree } from '../model/lookup.ts';
import { memoByIdentity } from '../model/memo.ts';
import { isUsersOwn } from '../model/node-type.ts';
import type { Project, Tree } from '../model/project.ts';
import { findTreeErrors, shapeFaults } from '../model/validate.ts';
import type { GameMessage, WireEvent } from './protocol.ts';

/** Joins the indexes by which a source names nodes to those of the outline that is shown. */
export class Numbering {
  /** By the source's index: the references that lead to the node, then the node. Empty inside a tree that is not open. */
  readonly #shown: number[][];
  /** By shown index. */
  readonly #sent: number[] = [];

  private constructor(size: number) {
    this.#shown = Array.from({ length: size }, () => []);
  }

  /** Undefined unless the two have the same nodes in the same places. */
  static between(theirs: Outline, own: Outline): Numbering | undefined {
    const numbering = new Numbering(theirs.length);
    return numbering.#join(theirs[0]!, own[0]!) ? numbering : undefined;
  }

  toSource(index: number): number {
    return this.#sent[index]!;
  }

  /** Undefined inside a tree that is not open. */
  shownIndexOf(node: number): number | undefined {
    return this.#all(node).at(-1);
  }

  /** The message as it would be for the shown outline. A node that the source's tree lacks stays out of range. */
  toShown<Message extends GameMessage>(message: Message): Message;
  toShown(message: GameMessage): GameMessage {
    const each = <Rest extends unknown[]>([node, ...rest]: [number, ...Rest]): [number, ...Rest][] =>
      this.#all(node).map((index) => [index, ...rest]);
    switch (message.type) {
      case 'events':
        return { ...message, events: message.events.flatMap((event) => this.#event(event)) };
      case 'changes': {
        const changes = message.changes.flatMap(([time, node, status]) =>
          this.#all(node, status !== 'R').map((index): (typeof message.changes)[number] => [
            time,
            index,
            status,
          ]),
        );
        return { ...message, changes };
      }
      case 'watching':
        return {
          ...message,
          running: message.running.flatMap((node) => this.#all(node)),
          ended: message.ended?.flatMap(each),
          unwatched: message.unwatched?.flatMap((node) => this.#all(node)),
        };
      case 'held':
        return { ...message, node: message.node === undefined ? undefined : this.shownIndexOf(message.node) };
      default:
        return message;
    }
  }

  #all(node: number, isInnermostFirst = false): readonly number[] {
    const all = node < 0 ? [node] : (this.#shown[node] ?? [Infinity]);
    return isInnermostFirst ? all.toReversed() : all;
  }

  /** What a node inside an unopened tree does counts as that reference's doing. */
  #nearest(node: number): number {
    while (this.#all(node).length === 0) node--;
    return this.#all(node).at(-1)!;
  }

  #event(event: WireEvent): WireEvent[] {
    switch (event[0]) {
      case 'event':
        return [event];
      case 'start':
      case 'resume':
        return this.#all(event[1]).map((node) => [event[0], node]);
      case 'R':
      case 'S':
      case 'F':
        return this.#all(event[1], true).map((node) => [event[0], node]);
      case 'halt':
        return this.#all(event[1]).map((node) => ['halt', node, this.#nearest(event[2])]);
      case 'timer':
      case 'scores':
        return this.#all(event[1]).length === 0 ? [] : [this.#atNearest(event)];
      case 'write':
      case 'delete':
      case 'log':
        return [this.#atNearest(event)];
    }
  }

  #atNearest(event: readonly [string, number, ...unknown[]]): WireEvent {
    return event.with(1, this.#nearest(event[1])) as WireEvent;
  }

  #join(theirs: Instance, own: Instance): boolean {
    this.#shown[theirs.index]!.push(own.index);
    this.#sent[own.index] = theirs.index;
    const isReference = own.type.role === 'reference';
    if (isReference && theirs.type.role !== 'reference')
      return own.children.length === 0 || this.#join(theirs, own.children[0]!);
    const [one, other] = [theirs.node, own.node];
    const isSameNode =
      (one.name ?? one.type) === (other.name ?? other.type) ||
      (isUsersOwn(theirs.type) && isUsersOwn(own.type) && !!one.label && one.label === other.label);
    if (!isSameNode || (isReference && own.children.length === 0)) return isSameNode;
    return (
      theirs.children.length === own.children.length &&
      theirs.children.every((child, at) => this.#join(child, own.children[at]!))
    );
  }
}

export interface Overlay {
  /** The user's project, with the tree that runs as its entry. */
  readonly project: Project;
  readonly numbering: Numbering;
}

/** The tree of `own` that has the shape of the entry of `theirs`, if any has. One of the same name is tried first. */
export const overlayOn = memoByIdentity((own: Project) =>
  memoByIdentity((theirs: Project): Overlay | undefined => {
    if (own.dialect !== theirs.dialect) return undefined;
    const dialect = dialectOf(own);
    const running = entryTree(theirs, dialect)!;
    const [outline, errors] = [outlineTree(theirs, running, dialect), findTreeErrors(own, dialect)];
    const rank = ({ name }: Tree): number => Number(name !== running.name);
    for (const tree of own.trees.toSorted((one, other) => rank(one) - rank(other))) {
      if (!tree.root || shapeFaults(own, [tree], dialect, errors).length > 0) continue;
      const numbering = Numbering.between(outline, outlineTree(own, tree, dialect));
      if (numbering) return { project: { ...own, entry: tree.name }, numbering };
    }
    return undefined;
  }),
);
