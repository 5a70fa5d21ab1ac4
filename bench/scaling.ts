// Compares what the editor's everyday operations cost on a project and on one ten times its size.
import { buildScene } from '../src/app/session/scene/build-scene.ts';
import { Playhead } from '../src/debugger/playhead.ts';
import { SimulatedRun } from '../src/debugger/simulated-run.ts';
import { DIALECTS, dialectOf } from '../src/dialects/testing/all.ts';
import type { Document } from '../src/files/document.ts';
import { openFiles } from '../src/files/open.ts';
import { filesToSave } from '../src/files/save.ts';
import { withProject } from '../src/files/scripts.ts';
import { setNodeFields } from '../src/model/edits/update.ts';
import { branchNodes } from '../src/model/lookup.ts';
import type { TextFile } from '../src/model/text-file.ts';
import { validate } from '../src/model/validate.ts';
import { bytesInUse, cpuTime, median } from './meters.ts';
import { type Figure, formatNumber } from './report.ts';
import { SAMPLES } from './sample-files.ts';

const SMALL = 500;
const GROWTH = 10;
const ROUNDS = { warmUp: 2, time: 7, memory: 3 } as const;
const RECORDED_TICKS = 240;

/** Readies the n-th use of an operation, and gives the work that is measured. Its result is what it keeps. */
type Operation = (use: number) => () => unknown;

/** What the page works out from each new document. */
function shown(document: Document): unknown {
  const { project } = document;
  const dialect = dialectOf(project);
  return [document, validate(project, dialect), buildScene(project, project.trees[0]!.id, dialect)];
}

/** Makes a task call another task. No two uses give the same document, so no cache answers for them. */
function renaming(document: Document): (use: number) => Document {
  const { project } = document;
  const tree = project.trees[0]!;
  const tasks = branchNodes(tree.root!).filter(({ name }) => name);
  return (use) => {
    const edited = setNodeFields(project, tasks[(use * 7919) % tasks.length]!.id, { name: `Other${use}` });
    return withProject(document, edited, tree.id, dialectOf(project));
  };
}

const OPERATIONS: Record<string, (files: TextFile[], document: Document) => Operation> = {
  open: (files) => () => () => shown(openFiles(structuredClone(files), DIALECTS).document),
  save(files, document) {
    const rename = renaming(document);
    return (use) => {
      const edited = rename(use);
      return () => filesToSave(edited, dialectOf(edited.project), files);
    };
  },
  edit(_, document) {
    const rename = renaming(document);
    return (use) => () => shown(rename(use));
  },
  seek(_, { project }) {
    const run = new SimulatedRun(project, dialectOf(project));
    while (run.recording.lastTick < RECORDED_TICKS) run.extend(project);
    const playhead = new Playhead(run.recording);
    return (use) => () => {
      playhead.reload(run.recording.endOf(1 + ((use * 7919) % RECORDED_TICKS)));
      return playhead.frame;
    };
  },
};

/** How many uses make a round at the larger size. The smaller gets ten times as many. */
const USES: Record<string, number> = { open: 1, save: 1, edit: 3, seek: 40 };

/** Gives meters for the mean of one round's uses. */
function metersOf(operation: Operation, uses: number): { ms: () => number; bytes: () => number } {
  let used = 0;
  const ready = (): (() => unknown)[] => Array.from({ length: uses }, () => operation(used++));
  return {
    ms() {
      const works = ready();
      return cpuTime(() => works.forEach((work) => work())) / uses;
    },
    bytes() {
      const kept = ready().map((work) => work());
      // One more, so that a cache of the latest result holds none of those.
      operation(used++)();
      const before = bytesInUse();
      kept.fill(null);
      return (before - bytesInUse()) / kept.length;
    },
  };
}

function growth(what: string, [small, large]: number[], unit: string): Figure {
  return {
    what: `${what}: ${formatNumber(small!)} to ${formatNumber(large!)} ${unit}`,
    value: large! / small!,
    unit: '×',
    target: { atMost: 12 },
  };
}

function compare(format: string, name: string): Figure[] {
  const sizes = [1, GROWTH].map((scale) => {
    const files = [SAMPLES[format]!(SMALL * scale)];
    const { document } = openFiles(files, DIALECTS);
    shown(document);
    return metersOf(OPERATIONS[name]!(files, document), (USES[name]! * GROWTH) / scale);
  });
  /** The two sizes take turns. */
  const medians = (count: number, meter: 'ms' | 'bytes'): number[] => {
    const rounds = Array.from({ length: count }, () => sizes.map((meters) => meters[meter]()));
    return sizes.map((_, size) => median(rounds.map((round) => round[size]!)));
  };
  medians(ROUNDS.warmUp, 'ms');
  const times = medians(ROUNDS.time, 'ms');
  const kilobytes = medians(ROUNDS.memory, 'bytes').map((bytes) => bytes / 1000);
  return [growth(`${format}, ${name}`, times, 'ms'), growth(`${format}, ${name}`, kilobytes, 'kB')];
}

export function measure(): Figure[] {
  return Object.keys(SAMPLES).flatMap((format) =>
    Object.keys(OPERATIONS).flatMap((name) => compare(format, name)),
  );
}
