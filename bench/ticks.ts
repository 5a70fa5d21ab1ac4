// Times Tickwood's ticks against other engines'. Each runs in a process of its own, and they take turns.
import { type ChildProcess, fork } from 'node:child_process';
import { median } from './meters.ts';
import type { Figure } from './report.ts';
import { CONTENDERS, type ContenderName, PEERS } from './ticks/contenders.ts';
import type { Request } from './ticks/worker.ts';
import type { WorkloadName } from './ticks/workloads.ts';

const ROUNDS = 9;

interface Result {
  readonly name: ContenderName;
  readonly tickMs: number;
  readonly agentBytes: number;
}

export function answerOf(worker: ChildProcess, request?: Request): Promise<number> {
  if (request) worker.send(request);
  return new Promise((resolve, reject) => {
    const fail = (): void => reject(new Error(`${worker.spawnargs.at(-2)} stopped before it answered.`));
    worker.once('exit', fail).once('message', (answer) => {
      worker.off('exit', fail);
      resolve(answer as number);
    });
  });
}

async function race(workload: WorkloadName): Promise<Result[]> {
  const entrants = [];
  for (const name of Object.keys(CONTENDERS) as ContenderName[]) {
    const worker = fork(new URL('./worker.js', import.meta.url), [name, workload]);
    entrants.push({ name, worker, calls: await answerOf(worker), times: [] as number[] });
  }
  const first = entrants[0]!;
  const odd = entrants.find(({ calls }) => calls !== first.calls);
  if (odd) throw new Error(`${odd.name} made other calls than ${first.name} in "${workload}".`);
  for (let round = 0; round < ROUNDS; round++) {
    for (const { worker, times } of entrants) times.push(await answerOf(worker, 'time'));
  }
  const results: Result[] = [];
  for (const { name, worker, times } of entrants) {
    results.push({ name, tickMs: median(times), agentBytes: await answerOf(worker, 'weigh') });
    worker.disconnect();
  }
  return results;
}

function speeds(title: string, results: readonly Result[], bare: number, recording: number): Figure[] {
  const times = new Map(results.map(({ name, tickMs }) => [name, tickMs]));
  const fastestPeer = Math.min(...PEERS.map((name) => times.get(name)!));
  const lead = (name: ContenderName, atLeast: number): Figure => ({
    what: `${title}: ${name}, against the fastest peer`,
    value: fastestPeer / times.get(name)!,
    unit: '×',
    target: { atLeast },
  });
  return [
    ...[...times].map(([name, ms]) => ({ what: `${title}: ${name}`, value: ms * 1000, unit: ' µs' })),
    lead('Tickwood', bare),
    lead('Tickwood recording', recording),
  ];
}

function sizes(results: readonly Result[]): Figure[] {
  return results
    .filter(({ name }) => !name.includes('recording'))
    .map(({ name, agentBytes }) => ({
      what: `Memory an agent: ${name}`,
      value: agentBytes,
      unit: ' bytes',
      target: name === 'Tickwood' ? { atMost: 256 } : undefined,
    }));
}

export async function measure(): Promise<Figure[]> {
  const [wide, crowd] = [await race('wide'), await race('crowd')];
  return [...speeds('1,000 nodes', wide, 15, 5), ...speeds('10,000 agents', crowd, 25, 8), ...sizes(crowd)];
}
