import type { Actor } from './tasks.ts';
import type { Workload } from './workloads.ts';

export interface Engine<Agent = unknown> {
  spawn(actor: Actor): Agent;
  tickAll(agents: readonly Agent[]): void;
}

/** Each is loaded only by the process that runs it. */
export const CONTENDERS = {
  'hand-written': async () => (await import('./hand-written.ts')).handWritten,
  Tickwood: async () => (await import('./tickwood.ts')).tickwood,
  'Tickwood recording': async () => (await import('./tickwood-recording.ts')).recorded,
  mistreevous: async () => (await import('./mistreevous.ts')).mistreevous,
  behavior3js: async () => (await import('./behavior3js.ts')).behavior3js,
  behaviortree: async () => (await import('./behaviortree.ts')).behaviortree,
} as const satisfies Record<string, () => Promise<(workload: Workload) => Engine>>;

export type ContenderName = keyof typeof CONTENDERS;

export const PEERS: readonly ContenderName[] = ['mistreevous', 'behavior3js', 'behaviortree'];
