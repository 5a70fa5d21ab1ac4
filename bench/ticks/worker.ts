// Runs one contender on one workload, a round at a time, for ../ticks.ts.
import { bytesInUse, cpuTime } from '../meters.ts';
import { CONTENDERS, type ContenderName, type Engine } from './contenders.ts';
import { createActor } from './tasks.ts';
import { WORKLOADS, type WorkloadName } from './workloads.ts';

/**
 * The first message is a hash of the calls that each actor's tasks got in the checked ticks, in order.
 * `time` is answered with the milliseconds for one tick of every agent, and `weigh` with an agent's bytes.
 */
export type Request = 'time' | 'weigh';

const WARM_UP_MS = 300;
const ROUND_MS = 250;

const [contender, name] = process.argv.slice(2) as [ContenderName, WorkloadName];
const workload = WORKLOADS[name];
const engine: Engine = (await CONTENDERS[contender]())(workload);
const actors = Array.from({ length: workload.agents }, (_, seed) => createActor(seed));
const agents = actors.map((actor) => engine.spawn(actor));

function timeTicks(count: number): number {
  return cpuTime(() => {
    for (let tick = 0; tick < count; tick++) engine.tickAll(agents);
  });
}

/** What letting go of the agents frees. That leaves out their actors, the shared tree and compiled code. */
function weighAgent(): number {
  const before = bytesInUse();
  agents.fill(null);
  return (before - bytesInUse()) / actors.length;
}

timeTicks(workload.checkedTicks);
const calls = actors.reduce((hash, actor) => (Math.imul(hash, 31) + actor.calls) | 0, 0);

let [ticks, ms] = [1, timeTicks(1)];
while (ms < WARM_UP_MS) ms = timeTicks((ticks *= 2));
const roundTicks = Math.ceil((ticks * ROUND_MS) / ms);

process.on('message', (request: Request) =>
  process.send!(request === 'time' ? timeTicks(roundTicks) / roundTicks : weighAgent()),
);
process.send!(calls);
