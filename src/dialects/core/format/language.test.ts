import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { rootShape } from '../../../model/testing/shape.ts';
import { projectFromScript } from '../testing/script.ts';
import { panda } from './format.ts';
import { oddText } from './testing/round-trip.ts';

const { language } = panda;

test('highlights come from the tokens, and a disabled line looks like a comment', () => {
  const text = 'Tree "R" // c\n\t@retry 2 Wait($k) A\n\t//@off B\n"open';
  expect(
    [...language.highlight(text)].map(({ from, to, kind }) => `${kind} ${text.slice(from, to)}`),
  ).toEqual([
    'keyword Tree',
    'string "R"',
    'comment // c',
    'keyword @retry',
    'literal 2',
    'builtIn Wait',
    'key $k',
    'comment //@off',
    'comment B',
    'string "open',
  ]);
});

describe('suggestions', () => {
  const project = projectFromScript('tree "Root"\n\tsequence Attack($target) @task("Go left")\ntree "Flee"');
  const offered = (line: string) => {
    const found = language.suggest(project, line);
    return found?.suggestions.map(({ label, text }) => line.slice(0, found.from) + (text ?? label));
  };

  test.each([
    ['\tseq', '\tsequence'],
    ['\t@re', '\t@reactiveFallback'],
    ['\tnot ', '\tnot Attack'],
    ['\tW', '\tWaitRandom'],
    ['\tGo', '\t@task("Go left")'],
    ['\t//@off A', '\t//@off Attack'],
    ['\ttree("F', '\ttree("Flee'],
    ['\tnot TREE "', '\tnot TREE "Flee'],
    ['\tA(1, $', '\tA(1, $target'],
  ])('%j can become %j', (line, wanted) => expect(offered(line)).toContain(wanted));

  test.each(['\tA // se', '\tA("se', '\tA(se', '\tA 1', '\tA()'])('%j has none', (line) =>
    expect(offered(line)).toBeUndefined(),
  );
});

describe('fragments', () => {
  test.each([
    ['Attack', 'Attack'],
    ['\t\t\tA 1\r\n\t\t\tnot\r\n\t\t\t\tB // c', 'A(1), not[B]'],
    ['    race\n      A\n\n    // c\n    tree("T")', 'race[A], T'],
    ['A\n\t\tB', 'A, B'],
    ['while not A\n\t\t\tB', 'while[not[A], B]'],
    ['sequence IsNear Attack', 'sequence[IsNear, Attack]'],
    ['//@off A\n@task("Go left")', '~A, Go left'],
  ])('%j holds %s', (text, wanted) =>
    expect(rootShape(projectFromScript(language.wrapFragment(text)!))).toBe(`sequence[${wanted}]`),
  );

  test.each([
    '',
    '// c',
    '42',
    'tree("Root")\n\tA',
    'Hello there',
    'not a good idea',
    'Done.',
    'https://example.com/a',
    '{"a": 1}',
    'こんにちは。',
  ])('%j is none', (text) => expect(language.wrapFragment(text)).toBeUndefined());
});

test('nothing fails on broken text', () => {
  const project = projectFromScript('tree "Root"');
  const property = fc.property(fc.array(oddText), (pieces) => {
    const text = pieces.join('');
    language.suggest(project, text);
    language.wrapFragment(text);
    const edges = [...language.highlight(text)].flatMap(({ from, to }) => [from, to]);
    expect(edges).toEqual(edges.toSorted((first, second) => first - second));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
