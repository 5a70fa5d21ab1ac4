// Measures what a long recording really holds in memory, and how long a seek in it takes.
import { readRecording } from '../src/debugger/file/read.ts';
import { writeRecording } from '../src/debugger/file/write.ts';
import { Playhead } from '../src/debugger/playhead.ts';
import { SimulatedRun } from '../src/debugger/simulated-run.ts';
import { TEN_MINUTES, busyTree, writingTree } from '../src/debugger/testing/long-run.ts';
import { core } from '../src/dialects/core/dialect.ts';

import type { Project } from '../src/model/project.ts';
import { example } from '../src/simulation/testing/play.ts';

const SEEKS = 1000;

/** The heap and all buffers. Buffers are given back only by the collection after the one that frees them. */
function bytesInUse(): number {
  gc!();
  gc!();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

/** The mean time of a seek, in milliseconds, to ticks scattered over the whole recording. */
function seekTime({ recording }: SimulatedRun): number {
  const playhead = new Playhead(recording);
  const { tick: first } = recording.start;
  const began = performance.now();
  for (let seek = 0; seek < SEEKS; seek++)
    playhead.seek(recording.endOf(first + ((seek * 7919) % (recording.lastTick - first))));
  return (performance.now() - began) / SEEKS;
}

async function measure(project: Project): Promise<Record<string, number>> {
  const run = new SimulatedRun(project, core);
  const runTo = (tick: number): void => {
    while (run.recording.lastTick < tick) run.extend(project);
  };
  const before = bytesInUse();
  runTo(TEN_MINUTES / 10);
  const earlySeek = seekTime(run);
  runTo(TEN_MINUTES);
  const real = bytesInUse() - before;
  const lateSeek = seekTime(run);
  const file = new File([await writeRecording(run.recording)], 'bench');
  const beforeOpening = bytesInUse();
  const began = performance.now();
  const opened = await readRecording(file, [core]);
  const openingTime = (performance.now() - began) / 1000;
  const round = (figure: number): number => Number(figure.toFixed(2));
  return {
    'real MB': round(real / 1e6),
    'estimated MB': round(run.recording.bytes / 1e6),
    'ticks dropped': run.recording.start.tick,
    'seek ms, 1 min': round(earlySeek),
    'seek ms, 10 min': round(lateSeek),
    'file MB': round(file.size / 1e6),
    'opens in s': round(openingTime),
    'opened MB': round((bytesInUse() - beforeOpening) / 1e6),
    'opened, dropped': opened.start.tick,
  };
}

const PROJECTS = {
  '200 nodes': busyTree(200),
  Guard: example('guard'),
  Shooter: example('shooter'),
  '50 writes a tick': writingTree(50),
};

const rows: Record<string, Record<string, number>> = {};
for (const [name, project] of Object.entries(PROJECTS)) {
  rows[name] = await measure(project);
}
console.table(rows);
