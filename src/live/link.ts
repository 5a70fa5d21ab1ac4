// What both ends of the live link agree on. A game imports it, so it holds no schemas.
export const PROTOCOL_VERSION = 1;

/** Fixed, because a browser keeps its storage per port, and games look for the editor there. */
export const DEFAULT_PORT = 7420;

/** What a source can do, and what it knows of a run. See docs/live-protocol.md. */
export type Ability =
  'hold' | 'step' | 'stop' | 'set' | 'send' | 'edit' | 'force' | 'any' | 'survey' | 'ticks' | 'skips';

/** Those of a game that names none. */
export const USUAL_ABILITIES: readonly Ability[] = [
  'hold',
  'step',
  'stop',
  'set',
  'send',
  'edit',
  'ticks',
  'skips',
];

export const LINK_PATHS = { game: '/live/game', editor: '/live/editor' } as const;

export const LINK_LIMITS = {
  messageBytes: 4 * 1024 * 1024,
  /** With this much still unsent, a sender drops events, and starts afresh once it has drained. */
  backlogBytes: 1024 * 1024,
  /** Of one blackboard value or log line, as JSON. */
  valueLength: 4096,
  nameLength: 200,
  agents: 10_000,
  programs: 64,
  games: 32,
} as const;

export function isAble({ can }: { readonly can?: readonly string[] }, ability: Ability): boolean {
  return (can ?? USUAL_ABILITIES).includes(ability);
}
