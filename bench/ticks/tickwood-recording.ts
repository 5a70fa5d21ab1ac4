import type { Agent } from 'tickwood';
import { Frame, type Opening } from '../../src/debugger/frame.ts';
import { Recording } from '../../src/debugger/recording.ts';
import { core } from '../../src/dialects/core/dialect.ts';
import type { GameAgent } from '../../src/library/agent.ts';
import { loadProject } from '../../src/library/load.ts';
import { Relay } from '../../src/simulation/relay.ts';
import type { Engine } from './contenders.ts';
import type { Actor } from './tasks.ts';
import { projectJson, tickwood } from './tickwood.ts';
import type { Workload } from './workloads.ts';

/** Puts all the agents on one stage, and gives what begins each tick. Chunks are closed and dropped as in any run. */
function record({ tree }: Workload, agents: readonly GameAgent[]): () => void {
  const { outline } = agents[0]!.program;
  const cast = agents.map((_, at) => ({ id: `${at}`, name: `${at}`, outline, offset: at * outline.length }));
  const opening: Opening = {
    stage: {
      project: loadProject(projectJson(tree)),
      dialect: core,
      cast,
      size: cast.length * outline.length,
    },
    blackboards: agents.map(() => new Map()),
  };
  const recording = new Recording(Frame.opening(opening));
  const relay = new Relay(recording, () => {});
  agents.forEach((agent, at) => (agent.listener = relay.listener(at, cast[at]!.offset)));
  return () => {
    if (recording.lastChunk.isFull) recording.startChunk(opening);
    recording.beginTick(1 / 60);
  };
}

/** Through a simulation's relay, as in the editor. */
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
