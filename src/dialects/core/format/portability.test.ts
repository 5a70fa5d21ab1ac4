import { expect, test } from 'vitest';
import { projectFromScript } from '../testing/script.ts';
import { panda } from './format.ts';

const projectOf = (body: string, shared = 'Move') =>
  projectFromScript(
    `tree "Root"\n\t${body.replaceAll('\n', '\n\t')}\ntree "T"\n\t${shared}\ntree "Via"\n\tnot tree "T"`,
  );
const codesOf = (body: string, shared?: string) =>
  panda.portability(projectOf(body, shared)).map(({ code }) => code);

test.each([
  ['@retry A', 'Retry: Panda has no @retry'],
  ['A($target)', '$target'],
  ['@task("Go left")', 'Go left: a Panda task is a C# member'],
  ['@task("Wait", 1)', 'own meaning for "Wait"'],
  ['A(@"a\\"b")', '"a\\"b"'],
  ['A("http://")', '"http://"'],
  ['tree(@"a\\nb")', '"a\\nb"'],
  ['A(@1.0e39)', '1.0e+39 does not fit'],
  ['A(1.0e-60)', '1.0e-60 does not fit'],
  ['A(@enum"Angry")', '"Angry" is not an enum member'],
  ['RealtimeWait(1)', 'wrong type'],
  ['not', 'exactly 1 child'],
])('%s is an error', (body, message) => {
  expect(panda.portability(projectOf(body))).toMatchObject([
    { severity: 'error', node: 'Root.1', message: expect.stringContaining(message) },
  ]);
});

test.each([
  'sequence 巡回("a\\", Mood.Angry) tree("Elsewhere") // [Label] comment',
  'sequence\n\tA\n\t//@off @check("a")',
  'sequence tree "T" tree "T"',
  'fallback\n\twhile tree "T" A\n\ttree "T"',
  'sequence\n\trace A tree "T"\n\ttree "T"',
])('%j is portable', (body) => expect(codesOf(body)).toEqual([]));

test.each([
  ['parallel tree "T" tree "T" tree "T"', 'shared-tree'],
  ['while tree "T" tree "Via"', 'shared-tree'],
  ['race tree "Via" tree "Via"', 'shared-tree'],
  ['sequence\n\trace tree "T" A\n\ttree "T"', 'shared-tree'],
  ['WaitButtonDown("Fire")', 'panda-differs'],
  ['random(0, 1) A B', 'panda-differs'],
])('%j runs differently', (body, code) => expect(codesOf(body)).toEqual([code]));

test('references overlap only if their tree can keep running', () => {
  expect(codesOf('parallel tree "T" tree "T"', 'DebugLog("a")')).toEqual([]);
  expect(codesOf('fallback\n\twhile tree "T" A\n\ttree "T"', 'Wait(1)')).toEqual(['shared-tree']);
});

test('another entry is an error, and loose branches a warning', () => {
  const project = projectOf('A');
  const [root, ...others] = project.trees;
  const trees = [{ ...root!, loose: [others[0]!.root!] }];
  expect(panda.portability({ ...project, entry: 'T' })).toMatchObject([{ severity: 'error', tree: 'T.0' }]);
  expect(panda.portability({ ...project, trees })).toMatchObject([{ severity: 'warning', code: 'left-out' }]);
});
