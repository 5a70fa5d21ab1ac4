import type { Instance } from '../engine/outline.ts';
import { SKIPPED, Status } from '../engine/status.ts';
import { accessesOf, dottedKeys } from '../model/keys.ts';
import type { NodeType } from '../model/node-type.ts';
import { eventOf } from '../model/events.ts';
import { type RunSetup, nodeInSetup } from '../simulation/run-setup.ts';
import type { Cursor } from './cursor.ts';
import { flagsAt } from './lanes.ts';
import type { Recording } from './recording.ts';
import { type NodeAddress, addressOf, eventsOfTick, indexInSetup } from './scan.ts';
import { isService } from './services.ts';
import { type Visit, visitsOf } from './visit.ts';

/** Words, a node to link to, or a moment to link to as "tick N". */
export type Phrase = string | { readonly instance: Instance } | { readonly cursor: Cursor };

const PAST = {
  [Status.Running]: 'started',
  [Status.Succeeded]: 'succeeded',
  [Status.Failed]: 'failed',
  [SKIPPED]: 'was skipped',
} as const;
const LONGEST_VALUE = 40;

/** A blackboard value, cut to fit in a sentence. */
export function shortValue(value: unknown): string {
  const text = typeof value === 'number' ? String(value) : JSON.stringify(value ?? null);
  return text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}…` : text;
}

export function runningChildren({ children }: Visit): Visit[] {
  return children.filter((child) => child.status === Status.Running && !child.isService);
}

/** The child whose result ended the visit, unless the visit has a cause of its own. */
function lastToEnd({ children, forced, fault, reason }: Visit): Visit | undefined {
  if (forced || fault || reason) return undefined;
  return children.findLast((child) => child.status !== Status.Running && !child.isService);
}

export function readsExpression({ parameters }: NodeType): boolean {
  return parameters[0]?.holds === 'expression';
}

/** What a node's type says of a visit that went by its rules. Games and older recordings report no reasons. */
function reasonFromType(visit: Visit, instance: Instance): string | undefined {
  const { ownReason, limitReason, role } = instance.type;
  if (visit.forced || visit.fault || visit.left === undefined) return undefined;
  const event = role === 'condition' ? eventOf(instance) : undefined;
  if (event !== undefined)
    return `it saw ${visit.status === Status.Failed ? 'no' : 'the'} ${shortValue(event)} event`;
  if (visit.children.length === 0) return ownReason;
  if (visit.status === Status.Failed) return limitReason?.failed;
  return visit.status === Status.Succeeded ? limitReason?.succeeded : undefined;
}

/** The deepest visit whose status, unchanged and alone, became this one's. */
export function decider(visit: Visit): Visit {
  const running = runningChildren(visit);
  const next = visit.status !== Status.Running ? lastToEnd(visit) : running.length === 1 && running[0];
  return next && next.status === visit.status ? decider(next) : visit;
}

function leavesOf(visit: Visit): Visit[] {
  if (visit.isService) return [];
  return visit.children.length === 0 ? [visit] : visit.children.flatMap(leavesOf);
}

/** The events of one tick up to a point, read as cause and effect. */
export class TickStory {
  readonly recording: Recording;
  readonly tick: number;
  readonly setup: RunSetup;
  readonly events: ReturnType<typeof eventsOfTick>;
  readonly visits: readonly Visit[];

  constructor(recording: Recording, tick: number, cursor: Cursor) {
    this.recording = recording;
    this.tick = tick;
    this.setup = recording.chunkAt(tick).opening.setup;
    this.events = eventsOfTick(recording, tick === cursor.tick ? cursor : recording.endOf(tick));
    this.visits = visitsOf(this.events);
    for (const visit of this.visits) {
      const instance = this.instance(visit.node);
      visit.isService = isService(instance);
      visit.reason ??= reasonFromType(visit, instance);
      const read = visit.reason && readsExpression(instance.type) && this.keysRead(visit);
      if (read) visit.reason += `: ${read}`;
    }
  }

  instance(node: number): Instance {
    return nodeInSetup(this.setup, node)!.instance;
  }

  link(node: number): Phrase {
    return { instance: this.instance(node) };
  }

  moment(count: number): Phrase {
    return { cursor: { tick: this.tick, count } };
  }

  visitOf(address: NodeAddress): Visit | undefined {
    const node = indexInSetup(this.setup, address);
    return this.visits.findLast((visit) => visit.node === node);
  }

  /** "HasAmmo failed". */
  outcome(visit: Visit): Phrase[] {
    const status = visit.status ?? Status.Running;
    const goesOn = status === Status.Running && !visit.starting;
    return [this.link(visit.node), ` ${goesOn ? 'is still running' : PAST[status]}`];
  }

  /** "Check failed (health was 20)", or "Not failed after IsFull succeeded". */
  account(visit: Visit): Phrase[] {
    return [...this.outcome(visit), ...this.#circumstances(visit)];
  }

  /** " because HasAmmo failed", unless the visit decided by itself. */
  cause(visit: Visit): Phrase[] {
    const deciding = visit.status === Status.Running ? this.#trigger(visit) : decider(visit);
    if (deciding === visit) return this.#circumstances(visit);
    return deciding ? [' because ', ...this.account(deciding)] : [];
  }

  /** Like `cause`, but a leaf that has only now been reached gives way to the one that let the branch get there. */
  turningPoint(visit: Visit): Phrase[] {
    const deciding = decider(visit);
    const trigger = this.#flagsBefore(deciding) === 0 ? this.#trigger(visit) : undefined;
    const isChange = trigger && trigger.entered < deciding.entered && this.#flagsBefore(trigger) !== 0;
    return isChange ? [' because ', ...this.account(trigger)] : this.cause(visit);
  }

  /** The circumstances, set off so that they can follow other words. */
  aside(visit: Visit): Phrase[] {
    return [...(lastToEnd(visit) || visit.fault ? [','] : []), ...this.#circumstances(visit)];
  }

  /** What there is to add about a visit that ended with a result of its own making. */
  #circumstances(visit: Visit): Phrase[] {
    if (visit.forced) return [' (that result was forced)'];
    if (visit.fault) return [' with an error'];
    if (visit.reason) return [` (${visit.reason})`];
    const child = lastToEnd(visit);
    // Events do not tell a node that swaps a result from one that ignores it, so this claims no cause.
    return child ? [' after ', ...this.account(decider(child))] : this.values(visit);
  }

  /** " (health was 20)", for a leaf that reads the blackboard. */
  values(visit: Visit): Phrase[] {
    const { type } = this.instance(visit.node);
    // A built-in action that goes on, such as a random wait, may have taken its values in an earlier tick.
    const isStale = !visit.starting && type.role === 'action' && !readsExpression(type);
    const read = isStale || visit.children.length > 0 ? '' : this.keysRead(visit);
    return read ? [` (${read})`] : [];
  }

  /** "health was 20, ammo was 0", as the node's own work began. Empty if it names no keys. */
  keysRead({ node, began }: Visit): string {
    const { agent, instance } = nodeInSetup(this.setup, node)!;
    // Ports may name keys of another scope, or ones that a stub never reads. Such nodes give their own reasons.
    const names =
      instance.args.length === 0
        ? []
        : accessesOf(instance.node, this.setup.dialect, dottedKeys(this.setup.project)).flatMap(
            ([key, access]) => (access === 'read' ? [key] : []),
          );
    if (names.length === 0) return '';
    const keys = this.recording.frameAt({ tick: this.tick, count: began }).keysOf(agent, instance.scope);
    return names.map((name) => `${name} was ${shortValue(keys.get(name))}`).join(', ');
  }

  /** Of the leaves that let a branch start running: one whose result has just changed, or else one newly reached. */
  #trigger(visit: Visit): Visit | undefined {
    const finished = leavesOf(visit).filter(({ status }) => status !== Status.Running);
    const isNews = (leaf: Visit): boolean => !(this.#flagsBefore(leaf) & (1 << leaf.status!));
    return finished.find((leaf) => this.#flagsBefore(leaf) !== 0 && isNews(leaf)) ?? finished.find(isNews);
  }

  /** What the node did in the tick before. */
  #flagsBefore({ node }: Visit): number {
    return flagsAt(this.recording, addressOf(this.setup, node)!, this.tick - 1);
  }
}
