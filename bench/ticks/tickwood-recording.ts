import type { Agent } from 'tickwood';
import { Frame, type Opening } from '../../src/debugger/frame.ts';
import { Recording } from '../../src/debugger/recording.ts';
import { core } from '../../src/dialects/core/dialect.ts';
import type { Listener, LogLevel } from '../../src/engine/events.ts';
import type { Result } from '../../src/engine/status.ts';
import type { GameAgent } from '../../src/library/agent.ts';
import { loadProject } from '../../src/library/load.ts';
import { Relay } from '../../src/simulation/relay.ts';
import type { Engine } from './contenders.ts';
import type { Actor } from './tasks.ts';
import { projectJson, tickwood } from './tickwood.ts';
import type { Workload } from './workloads.ts';

/** Makes the listener of the n-th agent, whose node indexes begin at `offset`. */
type Wiring = (recording: Recording) => (agent: number, offset: number) => Listener;

/** Hands every event straight to the recording. */
class Recorder implements Listener {
  readonly #recording: Recording;
  readonly #agent: number;
  readonly #offset: number;

  constructor(recording: Recording, agent: number, offset: number) {
    this.#recording = recording;
    this.#agent = agent;
    this.#offset = offset;
  }

  enter(node: number, starting: boolean): undefined {
    this.#recording.enter(node + this.#offset, starting);
  }

  result(node: number, status: Result): void {
    this.#recording.result(node + this.#offset, status);
  }

  halt(node: number, by: number): void {
    this.#recording.detail({ kind: 'halt', node: this.#onStage(node), by: this.#onStage(by) });
  }

  write(node: number, key: string, value: unknown): void {
    this.#recording.detail({ kind: 'write', node: this.#onStage(node), agent: this.#agent, key, value });
  }

  log(node: number, level: LogLevel, text: string): void {
    this.#recording.detail({ kind: 'log', node: this.#onStage(node), agent: this.#agent, level, text });
  }

  #onStage(node: number): number {
    return node < 0 ? node : node + this.#offset;
  }
}

/** Puts all the agents on one stage, and gives what begins each tick. Chunks are closed and dropped as in any run. */
function record({ tree }: Workload, agents: readonly GameAgent[], wiring: Wiring): () => void {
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
  const listenerOf = wiring(recording);
  agents.forEach((agent, at) => (agent.listener = listenerOf(at, cast[at]!.offset)));
  return () => {
    if (recording.lastChunk.isFull) recording.startChunk(opening);
    recording.beginTick(1 / 60);
  };
}

function recordingThrough(wiring: Wiring): (workload: Workload) => Engine<Agent<Actor>> {
  return (workload) => {
    const engine = tickwood(workload);
    let beginTick: (() => void) | undefined;
    return {
      ...engine,
      tickAll(agents) {
        (beginTick ??= record(workload, agents as unknown as GameAgent[], wiring))();
        engine.tickAll(agents);
      },
    };
  };
}

export const recorded = recordingThrough(
  (recording) => (agent, offset) => new Recorder(recording, agent, offset),
);

/** As in a simulation, whose relay also lets the user change the run at any event. */
export const relayed = recordingThrough((recording) => {
  const relay = new Relay(recording, () => {});
  return (agent, offset) => relay.listener(agent, offset);
});
