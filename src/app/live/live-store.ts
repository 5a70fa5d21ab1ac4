import { create } from 'zustand';
import type { Instance } from '../../engine/outline.ts';
import { Numbering } from '../../live/numbering.ts';
import type { GameListing } from '../../live/protocol.ts';
import type { Project } from '../../model/project.ts';
import type { GameProgram } from '../session/game-project.ts';
import { OpenProject } from '../session/open-project.ts';
import { runStore } from '../session/run/run-store.ts';
import type { Surveys } from './agent-rows.ts';

/** The agent that the user is debugging. Names, unlike ids, survive a restart of the game. */
export interface Attachment {
  readonly gameName: string;
  readonly agentName: string;
  /** Absent while the game, or the agent, is away. */
  readonly game?: string;
  readonly agent?: GameListing['agents'][number];
  /** What the agent is running, as the game sent it. */
  readonly program?: GameProgram;
  /** The same with the ids that its nodes have in the open project, or that project itself if it has the same shape. */
  readonly project?: Project;
  /** In the latter case, how the game's indexes go with that project's. */
  readonly numbering?: Numbering;
  readonly can?: GameListing['can'];
  /** The open project's entry as the user attached, which need not be the tree that the agent runs. */
  readonly ownEntry?: string;
  /** Those that the game has for the agent's program. */
  readonly tasks?: readonly string[];
  /** The project that the user has chosen to see the run in. */
  readonly shownIn?: OpenProject;
  /** The user's project that was left for a copy of the game's, since it did not look like a version of that. */
  readonly passedOver?: OpenProject;
  readonly isHeld: boolean;
  /** While it is held: the node of the run that a robot waits before. */
  readonly heldAt?: number;
}

interface LiveState {
  readonly games: readonly GameListing[];
  readonly doing: Surveys;
  readonly attachment: Attachment | undefined;
}

export const useLive = create<LiveState>(() => ({ games: [], doing: {}, attachment: undefined }));

/** The node at that index in the tree that runs now. */
export function instanceAt(node: number): Instance | undefined {
  return runStore.getState().source?.playhead.recording.lastChunk.opening.setup.agents[0]?.outline[node];
}

export function updateAttachment(patch: Partial<Attachment>): void {
  useLive.setState(({ attachment }) => ({ attachment: attachment && { ...attachment, ...patch } }));
}
