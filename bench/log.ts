// Measures an hour's log of a tree of 1,000 nodes, ticked at 100 Hz with ten changes a tick.
import { Playhead } from '../src/debugger/playhead.ts';
import { type LogRecord, logHeader, logRecords, readLog } from '../src/live/testing/logs.ts';
import { cpuTime } from './meters.ts';
import type { Figure } from './report.ts';

const [SECONDS, ACTIONS, SEEKS] = [3600, 999, 200];

/** Five actions succeed and are reset in each tick. */
function recordsOf(second: number): LogRecord[] {
  return Array.from({ length: 1000 }, (_, at) => [
    second + Math.floor(at / 10) / 100 + (at % 10) / 1e5,
    2 + ((second * 500 + Math.floor(at / 2)) % ACTIONS),
    at % 2 === 0 ? 2 : 0,
  ]);
}

function hourLog(): Blob {
  return new Blob([
    logHeader(ACTIONS),
    ...Array.from({ length: SECONDS }, (_, second) => logRecords(recordsOf(second))),
  ]);
}

export async function measure(): Promise<Figure[]> {
  const log = hourLog();
  const began = performance.now();
  const { recording } = await readLog(() => log);
  const opening = performance.now() - began;
  const playhead = new Playhead(recording);
  const seeking = cpuTime(() => {
    for (let seek = 0; seek < SEEKS; seek++)
      playhead.seek(recording.endOf((seek * 79_193) % recording.lastTick));
  });
  const kept = recording.timeAt(recording.lastTick) - recording.timeAt(recording.start.tick);
  return [
    { what: 'Reading an hour’s log', value: opening, unit: ' ms', target: { atMost: 5000 } },
    { what: 'How much of it is kept', value: Math.round(kept), unit: ' s', target: { atLeast: SECONDS } },
    { what: 'A seek in it', value: seeking / SEEKS, unit: ' ms', target: { atMost: 16 } },
  ];
}
