import { create } from 'zustand';
import type { GameListing } from '../../live/protocol.ts';
import type { Project } from '../../model/project.ts';

/** The agent that the user is debugging. Names, unlike ids, survive a restart of the game. */
export interface Attachment {
  readonly gameName: string;
  readonly agentName: string;
  /** Absent while the game, or the agent, is away. */
  readonly game?: string;
  readonly agent?: GameListing['agents'][number];
  /** What the agent is running. */
  readonly project?: Project;
  readonly isHeld: boolean;
}

interface LiveState {
  readonly games: readonly GameListing[];
  readonly attachment: Attachment | undefined;
}

export const useLive = create<LiveState>(() => ({ games: [], attachment: undefined }));

export function updateAttachment(patch: Partial<Attachment>): void {
  useLive.setState(({ attachment }) => ({ attachment: attachment && { ...attachment, ...patch } }));
}
