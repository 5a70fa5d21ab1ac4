// Guesses which answers lead to some nodes. Every guess is tried on the real engine, so a wrong one only costs time.
import type { Instance } from '../engine/outline.ts';
import { Status } from '../engine/status.ts';
import type { CompiledTree } from './compiled-tree.ts';
import { EVENT_KINDS, isEntry, nodeOfEvent } from './events.ts';
import type { Question } from './question.ts';
import type { Runner } from './runner.ts';

const { Succeeded, Failed } = Status;

export const CARRY_ON = { and: Succeeded, or: Failed, not: undefined } as const;

export interface Random {
  next(): number;
  pick<Item>(items: readonly Item[]): Item;
}

export class Steering {
  /** By node index, the result that is wanted of it, or 0. */
  readonly wishes: Uint8Array;
  readonly #tree: CompiledTree;
  readonly #random: Random;
  /** By node index, whether its branch holds an aim. */
  readonly #leads: Uint8Array;
  /** By node type, the results on which such a node has been seen to go on to its next child. */
  readonly #goesOn = new Map<string, Set<number>>();
  /** By node and then by a value that it read, the result that it last gave. */
  readonly #outcomes = new Map<number, Map<unknown, number>>();

  constructor(tree: CompiledTree, random: Random) {
    this.#tree = tree;
    this.#random = random;
    this.wishes = new Uint8Array(tree.outline.length);
    this.#leads = new Uint8Array(tree.outline.length);
  }

  /** Works out the wishes within a branch. An aim is a node to enter, with the result that is wanted of it, or 0. */
  aimAt(top: Instance, aims: ReadonlyMap<Instance, number>): void {
    const { wishes } = this;
    const leads = this.#leads.fill(0, top.index, top.end);
    for (const aim of aims.keys())
      for (
        let step: Instance | undefined = aim;
        step && !leads[step.index];
        step = step === top ? undefined : step.parent
      )
        leads[step.index] = 1;
    const onwards = new Map<string, number>();
    const assign = (instance: Instance, inherited: number): void => {
      const { index, children, type } = instance;
      const wish = (wishes[index] = aims.get(instance) || inherited);
      const last = leads[index] ? children.findLastIndex((child) => leads[child.index]) : 0;
      if (last > 0 && !onwards.has(type.type)) onwards.set(type.type, this.#onwardOf(instance));
      const passed =
        type.logic === 'not' && (wish === Succeeded || wish === Failed) ? Succeeded + Failed - wish : wish;
      children.forEach((child, position) =>
        assign(child, position < last ? onwards.get(type.type)! : passed),
      );
    };
    assign(top, 0);
  }

  /** The answer that seems to serve the wishes, or else `usual`. */
  answer(question: Question, reader: number, usual: unknown, likely: () => readonly unknown[]): unknown {
    const wish = this.wishes[reader];
    if (question.kind === 'result')
      return question.answers.includes(wish) ? wish : usual === Status.Running ? Succeeded : usual;
    if (question.kind === 'draw') {
      const { children } = this.#tree.outline[reader]!;
      const leading = children.filter(({ index }) => this.#leads[index]);
      return leading.length > 0
        ? (children.indexOf(this.#random.pick(leading)) + this.#random.next()) / children.length
        : this.#random.next();
    }
    const outcomes = this.#outcomes.get(reader);
    const isBad = (value: unknown): boolean =>
      outcomes?.has(value) === true &&
      (outcomes.get(value) === FAULT || (!!wish && outcomes.get(value) !== wish));
    if (outcomes?.has(usual) && !isBad(usual) && this.#random.next() < 0.7) return usual;
    const hopeful = likely().filter((value) => !isBad(value));
    return hopeful.length > 0 ? this.#random.pick(hopeful) : usual;
  }

  /** As `answer`, but it changes only what is known to stand in the way. */
  keepingCourse(
    question: Question,
    reader: number,
    usual: unknown,
    likely: () => readonly unknown[],
  ): unknown {
    const wish = this.wishes[reader];
    const outcomes = this.#outcomes.get(reader);
    if (question.kind === 'result' || question.kind === 'draw')
      return this.answer(question, reader, usual, likely);
    if (!wish || !outcomes || outcomes.get(usual) === wish) return usual;
    const good = [...outcomes].flatMap(([value, outcome]) =>
      outcome === wish && question.answers.includes(value) ? [value] : [],
    );
    return good.length > 0 ? this.#random.pick(good) : usual;
  }

  /** Learns from the runner's latest tick. */
  learn({ events, asked }: Runner, isFaulty: boolean): void {
    const { outline } = this.#tree;
    for (let at = 1; at < events.length; at++) {
      const [before, event] = [events[at - 1]!, events[at]!];
      if (!isEntry(event) || isEntry(before)) continue;
      const { parent, end } = outline[nodeOfEvent(before)]!;
      if (!parent || parent.type.logic || end !== nodeOfEvent(event) || outline[end]!.parent !== parent)
        continue;
      this.#goesOn.set(
        parent.type.type,
        (this.#goesOn.get(parent.type.type) ?? new Set<number>()).add(before % EVENT_KINDS),
      );
    }
    for (const { question, value, reader, at } of asked) {
      if (question.kind === 'result' || question.kind === 'draw') continue;
      const next = events[at];
      const isOwn = next !== undefined && nodeOfEvent(next) === reader && !this.#tree.callsTask(reader);
      if (!isOwn && !(isFaulty && next === undefined)) continue;
      this.#outcomes.set(
        reader,
        (this.#outcomes.get(reader) ?? new Map<unknown, number>()).set(
          value,
          isOwn ? next % EVENT_KINDS : FAULT,
        ),
      );
    }
  }

  /** The result on which the node goes on to a later child. */
  #onwardOf({ type }: Instance): number {
    const known = type.logic && CARRY_ON[type.logic];
    const seen = known
      ? []
      : [Succeeded, Failed].filter((result) => this.#goesOn.get(type.type)?.has(result));
    return (
      known ??
      (seen.length === 1 && this.#random.next() < 0.9 ? seen[0]! : this.#random.pick([Succeeded, Failed]))
    );
  }
}

const FAULT = -1;
