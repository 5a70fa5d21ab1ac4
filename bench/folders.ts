// Times `tickwood check` on a large repository, start-up included.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import type { TextFile } from '../src/model/text-file.ts';
import type { Figure } from './report.ts';
import { SAMPLES, sceneFile } from './sample-files.ts';

const [TREE_FILES, ALL_FILES, NODES, FILES_A_FOLDER] = [1000, 50_000, 50, 20];

/** Three in ten must be read to tell that they hold no tree. */
const OTHERS = [
  ...['.cs', '.cs.meta', '.cpp', '.h', '.png', '.prefab', '.md'].map((end) => [end, 'other'] as const),
  ['.json', JSON.stringify({ values: Array.from({ length: 400 }, (_, at) => at) })],
  ['.xml', `<package>\n${'<depend>rclcpp</depend>\n'.repeat(80)}</package>`],
  ['.txt', 'A line of notes.\n'.repeat(120)],
] as const;

/** How long the check takes, if the tree files are these in turn. */
function checkSeconds(folder: string, samples: readonly TextFile[], expected: number): number {
  const paths = Array.from({ length: TREE_FILES }, (_, at) => {
    const { name, text } = samples[at % samples.length]!;
    const path = join(folder, `part${at % 50}`, `folder${at}`, `${at}-${name}`);
    writeFileSync(path, text);
    return path;
  });
  const began = performance.now();
  const out = execFileSync(process.execPath, ['dist/cli/tickwood.js', 'check', folder, '--json'], {
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  const seconds = (performance.now() - began) / 1000;
  const { projects = [out] } = JSON.parse(out) as { projects?: unknown[] };
  if (projects.length !== expected)
    throw new Error(`${projects.length} projects were found, not ${expected}.`);
  for (const path of paths) rmSync(path);
  return seconds;
}

export function measure(): Figure[] {
  const folder = mkdtempSync(join(tmpdir(), 'tickwood-bench-'));
  try {
    writeFileSync(join(folder, '.gitignore'), '*.log\n/out/\n**/obj\n!keep.log\n');
    writeFileSync(join(folder, 'project.godot'), '');
    for (let at = 0; at < ALL_FILES - TREE_FILES; at++) {
      const [[end, text], inner] = [OTHERS[at % OTHERS.length]!, Math.floor(at / FILES_A_FOLDER)];
      const path = join(folder, `part${inner % 50}`, `folder${inner}`, `file${at}${end}`);
      if (at % FILES_A_FOLDER === 0) mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, text);
    }
    const scripts = Object.values(SAMPLES).map((sample) => sample(NODES));
    const figure = (what: string, value: number): Figure => ({
      what: `check, 50,000 files: ${what}`,
      value,
      unit: ' s',
      target: { atMost: 10 },
    });
    return [
      figure('1,000 projects in JSON, Panda and XML', checkSeconds(folder, scripts, TREE_FILES)),
      figure('one Godot project of 1,000 scenes', checkSeconds(folder, [sceneFile(NODES)], 1)),
    ];
  } finally {
    rmSync(folder, { recursive: true });
  }
}
