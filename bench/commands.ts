// Times `tickwood run` as a user calls it: in each dialect, and with task code.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TextFile } from '../src/model/text-file.ts';
import type { Figure } from './report.ts';
import { SAMPLES, sceneFile } from './sample-files.ts';

const ROUNDS = 3;
const NODE_TICKS = 1_800_000;

function codeFile(): TextFile {
  const code =
    "function tick(task) {\n  task.blackboard.set('n', task.blackboard.get('n') + 1);\n  return true;\n}";
  const project = {
    format: 'tickwood',
    version: 1,
    trees: [{ name: 'Root', root: { type: 'task', name: 'Count' } }],
    behaviours: [{ task: 'Count', kind: 'code', code }],
  };
  return { name: 'code.tickwood.json', text: JSON.stringify(project) };
}

function runMs(path: string, ticks: number): number {
  const times = Array.from({ length: ROUNDS }, () => {
    const began = performance.now();
    execFileSync(process.execPath, ['dist/cli/tickwood.js', 'run', path, '--ticks', String(ticks)], {
      stdio: 'ignore',
    });
    return performance.now() - began;
  });
  return Math.min(...times);
}

/** Nanoseconds a tick, without the time that the command takes to start. */
function tickNs({ name, text }: TextFile, ticks: number): number {
  const folder = mkdtempSync(join(tmpdir(), 'tickwood-bench-'));
  try {
    const path = join(folder, name);
    writeFileSync(path, text);
    return ((runMs(path, ticks + 1) - runMs(path, 1)) * 1e6) / ticks;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export function measure(): Figure[] {
  const dialects = { core: SAMPLES.JSON!, 'BehaviorTree.CPP': SAMPLES.XML!, beehave: sceneFile };
  return [
    ...Object.entries(dialects).flatMap(([dialect, sample]) =>
      [30, 1000].map((nodes) => ({
        what: `run, ${dialect}, ${nodes} nodes: a node`,
        value: tickNs(sample(nodes), NODE_TICKS / nodes) / nodes,
        unit: ' ns',
      })),
    ),
    { what: 'run: a tick with one call of task code', value: tickNs(codeFile(), 5000) / 1000, unit: ' µs' },
  ];
}
