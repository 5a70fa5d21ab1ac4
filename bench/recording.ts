// Measures what a long recording really holds in memory, and how long a seek in it takes.
import { readFileSync } from 'node:fs';
import { readRecording } from '../src/debugger/file/read.ts';
import { writeRecording } from '../src/debugger/file/write.ts';
import { Playhead } from '../src/debugger/playhead.ts';
import { SimulatedRun } from '../src/debugger/simulated-run.ts';
import { TEN_MINUTES, busyTree, writingTree } from '../src/debugger/testing/long-run.ts';
import { core } from '../src/dialects/core/dialect.ts';
import { readProjectJson } from '../src/model/json/read.ts';
import type { Project } from '../src/model/project.ts';
import { bytesInUse, cpuClock, cpuTime } from './meters.ts';
import type { Figure } from './report.ts';

const SEEKS = 1000;

/** The mean time of a seek, in milliseconds, to ticks scattered over the whole recording. */
function seekTime({ recording }: SimulatedRun): number {
  const playhead = new Playhead(recording);
  const { tick: first } = recording.start;
  const total = cpuTime(() => {
    for (let seek = 0; seek < SEEKS; seek++)
      playhead.seek(recording.endOf(first + ((seek * 7919) % (recording.lastTick - first))));
  });
  return total / SEEKS;
}

async function measureRun(title: string, project: Project): Promise<Figure[]> {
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
  const began = cpuClock();
  const opened = await readRecording(file, [core]);
  const openingTime = cpuClock() - began;
  const figures: Figure[] = [
    { what: 'memory', value: real / 1e6, unit: ' MB', target: { atMost: 100 } },
    { what: 'estimate', value: run.recording.bytes / 1e6, unit: ' MB' },
    { what: 'ticks dropped', value: run.recording.start.tick, unit: '' },
    { what: 'seek at 1 min', value: earlySeek, unit: ' ms' },
    { what: 'seek at 10 min', value: lateSeek, unit: ' ms' },
    { what: 'file', value: file.size / 1e6, unit: ' MB' },
    { what: 'time to open', value: openingTime / 1000, unit: ' s' },
    { what: 'memory once opened', value: (bytesInUse() - beforeOpening) / 1e6, unit: ' MB' },
    { what: 'ticks dropped once opened', value: opened.start.tick, unit: '' },
  ];
  return figures.map((figure) => ({ ...figure, what: `${title}: ${figure.what}` }));
}

function example(id: string): Project {
  const name = `public/examples/${id}.tickwood.json`;
  return readProjectJson({ name, text: readFileSync(name, 'utf8') }, [core]);
}

export async function measure(): Promise<Figure[]> {
  return [
    ...(await measureRun('200 nodes', busyTree(200))),
    ...(await measureRun('Guard', example('guard'))),
    ...(await measureRun('Shooter', example('shooter'))),
    ...(await measureRun('50 writes a tick', writingTree(50))),
  ];
}
