import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { core } from '../src/dialects/core/dialect.ts';
import { writeCsharp } from '../src/dialects/core/format/csharp.ts';
import { panda } from '../src/dialects/core/format/format.ts';
import { checkRandomEdits } from '../src/dialects/core/format/testing/round-trip.ts';
import { decodeFile } from '../src/files/encoding.ts';
import { derivedIds } from '../src/model/ids.ts';
import { countNodes } from '../src/model/lookup.ts';
import { InputError } from '../src/model/problem.ts';
import { createProject } from '../src/model/project.ts';
import { runBlockers, validate } from '../src/model/validate.ts';
import { traceRun } from '../src/simulation/trace.ts';
import { referenceUrl } from './folder.ts';

const CORPUS = referenceUrl('panda/corpus/');

/** Other files of the same agent may supply these. */
const MISSING_ELSEWHERE = ['unknown-tree', 'no-entry'];

const [header, ...lines] = readFileSync(new URL('manifest.tsv', CORPUS), 'utf8')
  .split('\n')
  .filter(Boolean)
  .map((line) => line.split('\t'));
const manifest = lines.map(
  (cells) =>
    Object.fromEntries(header!.map((column, at) => [column, cells[at]])) as Record<
      'file' | 'verdict' | 'trees' | 'nodes',
      string
    >,
);

const texts = new Map();
for (const { file } of manifest) texts.set(file, await decodeFile(file, readFileSync(new URL(file, CORPUS))));
const load = (name: string) => texts.get(name);

function open(name: string) {
  const file = load(name);
  expect(panda.claim(file)).not.toBe('no');
  const { trees, spans } = panda.read(file, derivedIds());
  const project = createProject(name, core.id, trees);
  const problems = validate(project, core);
  const errors = problems
    .filter(({ severity, code }) => severity === 'error' && !MISSING_ELSEWHERE.includes(code))
    .map(({ message, node, tree }) => ({ message, line: spans.get((node ?? tree)!)?.line }));
  return { project, problems, errors };
}

function firstErrorLine(name: string) {
  try {
    return open(name).errors[0]?.line;
  } catch (error) {
    if (error instanceof InputError) return error.place.line;
    throw error;
  }
}

test('the manifest lists 66 files', () => expect(manifest).toHaveLength(66));

test.each(manifest.filter(({ verdict }) => verdict === 'ok'))('$file opens', ({ file, trees, nodes }) => {
  const { project, problems, errors } = open(file);
  expect(errors).toEqual([]);
  expect(project.trees).toHaveLength(Number(trees));
  expect(countNodes(project) + project.trees.length).toBe(Number(nodes));
  if (runBlockers(project, core, problems).length > 0) return;
  const run = traceRun(project, core);
  const logs = Array.from({ length: 300 }, () => run.next().value.logs).flat();
  expect(logs.filter(({ level }) => level === 'fault')).toEqual([]);
});

test('warnings are rare enough to be read', () => {
  const counts = manifest
    .filter(({ verdict }) => verdict === 'ok')
    .map(({ file }) => open(file).problems.filter(({ severity }) => severity === 'warning').length);
  const total = counts.reduce((sum, count) => sum + count);
  expect(total).toBeGreaterThan(0);
  expect(total).toBeLessThanOrEqual(12);
  expect(Math.max(...counts)).toBeLessThanOrEqual(3);
});

test.each(manifest.filter(({ verdict }) => verdict !== 'ok'))('$file is broken', ({ file, verdict }) => {
  expect(firstErrorLine(file)).toBe(Number(/at line (\d+)/.exec(verdict)![1]));
  expect(panda.claim(load(file))).toBe('sure');
});

test.each(manifest.filter(({ verdict }) => verdict === 'ok'))(
  '$file keeps its untouched lines through random edits',
  ({ file }) => checkRandomEdits(load(file).text, 60),
  60_000,
);

test('real scripts export without errors, and with few warnings', () => {
  const projects = manifest.filter(({ verdict }) => verdict === 'ok').map(({ file }) => open(file).project);
  const problems = projects.flatMap((project) => panda.portability(project));
  expect(problems.filter(({ severity }) => severity === 'error')).toEqual([]);
  expect(problems.length).toBeLessThanOrEqual(12);
  for (const project of projects) expect(writeCsharp(project)).toContain(': MonoBehaviour');
});
