import type { Agent } from 'tickwood';
import { Frame, type Opening } from '../../src/debugger/frame.ts';
import { Recording } from '../../src/debugger/recording.ts';
import { core } from '../../src/dialects/core/dialect.ts';
import { reportEvents } from '../../src/engine/program.ts';
import type { GameAgent } from '../../src/library/agent.ts';
import { loadProject } from '../../src/library/load.ts';
import { EventRouter } from '../../src/simulation/event-router.ts';
import type { Engine } from './contenders.ts';
import type { Actor } from './tasks.ts';
import { projectJson, tickwood } from './tickwood.ts';
import type { Workload } from './workloads.ts';

/** Puts all the agents in one setup, and gives what begins each tick. Chunks are closed and dropped as in any run. */
function record({ tree }: Workload, agents: readonly GameAgent[]): () => void {
  const { outline } = agents[0]!.program;
  const members = agents.map((_, at) => ({
    id: `${at}`,
    name: `${at}`,
    outline,
    offset: at * outline.length,
  }));
  const opening: Opening = {
    setup: {
      project: loadProject(projectJson(tree)),
      dialect: core,
      agents: members,
      size: members.length * outline.length,
    },
    blackboards: agents.map(() => new Map()),
  };
  const recording = new Recording(Frame.opening(opening));
  const router = new EventRouter(recording, () => {});
  reportEvents(agents[0]!.program);
  agents.forEach((agent, at) => (agent.listener = router.listener(at, members[at]!.offset)));
  return () => {
    if (recording.lastChunk.isFull) recording.startChunk(opening);
    recording.beginTick(1 / 60);
  };
}

/** Through a simulation's router, as in the editor. */
export function recorded(workload: Workload): Engine<Agent<Actor>> {
  const engine = tickwood(workload);
  let beginTick: (() => void) | undefined;
  return {
    ...engine,
    tickAll(agents) {
      (beginTick ??= record(workload, agents as unknown as GameAgent[]))();
      engine.tickAll(agents);
    },
  };
}
