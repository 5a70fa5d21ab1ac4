import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { openFiles } from '../../../files/open.ts';
import { core } from '../dialect.ts';
import { formatArgument } from '../../../model/argument.ts';
import { derivedIds } from '../../../model/ids.ts';
import { LIMITS } from '../../../model/limits.ts';
import { InputError } from '../../../model/problem.ts';
import { type TreeNode, createProject } from '../../../model/project.ts';
import { findErrors } from '../../../model/validate.ts';
import { coreNodes } from '../node-set.ts';
import { coreProjects } from '../testing/arbitraries.ts';
import { panda } from './format.ts';
import { spellDeclarations } from './spelling.ts';
import { ADDED_NODES, KEYWORDS } from './words.ts';

const read = (text: string) => panda.read({ name: 'ai.txt', text }, derivedIds());
const inRoot = (body: string) => `tree("Root")\n\t${body.replaceAll('\n', '\n\t')}`;
const rootOf = (body: string) => read(inRoot(body)).trees[0]!.root!;

function sketch({ type, name, args, children }: TreeNode): string {
  const list = args.length > 0 ? `(${args.map(formatArgument).join(' ')})` : '';
  return `${name ?? type}${list}${children.length > 0 ? `[${children.map(sketch).join(' ')}]` : ''}`;
}

function refusal(text: string): InputError {
  try {
    read(text);
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
  throw new Error('The script was accepted.');
}

describe('structure', () => {
  test.each([
    ['repeat mute tree("X")', 'repeat[mute[X]]'],
    ['while not A\n\tB', 'while[not[A] B]'],
    ['while sequence A B\n\tC', 'while[sequence[A B] C]'],
    ['sequence\n\tA B', 'sequence[A B]'],
    ['sequence\n\tA not B\n\tC', 'sequence[A not[B] C]'],
    ['sequence\n\t\t\tA\n\tB', 'sequence[A B]'],
    ['SEQUENCE Not A', 'sequence[not[A]]'],
    ['@ReactiveFallback @check "a" @retry 2 A', 'reactiveFallback[check("a") retry(2)[A]]'],
    ['sequence// a\n\tA 1// b\n/* c\n*/\n\tB/**/2 //x', 'sequence[A(1) B(2)]'],
    ['sequence(1, "x") repeat(2, 3, Y) A', 'sequence[repeat(2)[A]]'],
    ['not(A)\n\tB', 'not[B]'],
    ['random(1, 2, 3) A B', 'random(1 2)[A B]'],
    ['sequence\u3000\n\u00A0\n\tA\u3000// a', 'sequence[A]'],
  ])('%j is %s', (body, wanted) => expect(sketch(rootOf(body))).toBe(wanted));

  test.each([
    ['while not A B', [2, 2]],
    ['repeat sequence\n\tA', [2, 2]],
    ['sequence\n\tA\tB', [3]],
    ['sequence\n\tA\n\ttree("Root")\n\t\tB', [4]],
  ])('%j is left for validation, which points at lines %o', (body, lines) => {
    const { trees, spans } = read(inRoot(body));
    const errors = findErrors(createProject('ai', 'core', trees), coreNodes);
    const miscounted = errors.filter(({ code }) => code === 'child-count');
    expect(miscounted.map(({ node }) => spans.get(node!)!.line)).toEqual(lines);
  });

  test('a definition may be empty, and a file may have none', () => {
    expect(read('tree "A"').trees).toEqual([{ id: 'A.0', name: 'A', root: null, loose: [] }]);
    expect(read('\n// later\n').trees).toEqual([]);
  });
});

describe('words and arguments', () => {
  test.each(['A(1, 2)', 'A (1 2)', 'A 1 2', 'A,1,,2'])('%s', (body) => {
    expect(rootOf(body).args).toEqual([{ int: 1 }, { int: 2 }]);
  });

  test('arguments keep their kinds', () => {
    expect(rootOf('A(1, 1., -0, false, "a\\n//", M.X, $k)').args).toEqual([
      { int: 1 },
      { float: 1 },
      { int: 0 },
      false,
      'a\\n//',
      { enum: 'M.X' },
      { key: 'k' },
    ]);
  });

  test.each([
    'Retry',
    'Timeout',
    'Check',
    'Set',
    'Task',
    'Subtree',
    'wait',
    '巡回',
    '__proto__',
    'constructor',
  ])("%s is a user's task", (name) => expect(rootOf(name)).toMatchObject({ type: 'task', name }));

  test('spans run from the word through the last argument or parenthesis, in reading order', () => {
    const text = 'tree "Root" // a\r\n\trepeat (2) , sequence A /* b */ 1, B() // c\r\n';
    const spans = [...read(text).spans].map(([id, { from, to, line }]) => [id, text.slice(from, to), line]);
    expect(spans).toEqual([
      ['Root.0', 'tree "Root"', 1],
      ['Root.1', 'repeat (2)', 2],
      ['Root.2', 'sequence', 2],
      ['Root.3', 'A /* b */ 1', 2],
      ['Root.4', 'B()', 2],
    ]);
  });
});

describe('mistakes', () => {
  test.each([
    ['Wait(1.0f)', 'Write 1.0.'],
    ['Wait 2f', 'Write 2.0.'],
    ['A(1e3)', 'Write 1.0e3.'],
    ['A(0x10)', '0x10 is not a number'],
    ['A(2147483648)', '32 bits'],
    ['A(1.0e39)', '32 bits'],
    ['A(True)', 'write true'],
    ["A('a')", 'double quotes'],
    ['A(“a b”)', 'plain double quotes'],
    ['A（1）', 'full-width "（"'],
    ['Wait(１)', 'plain "1"'],
    ['\u3000A', 'full-width space'],
    ['not\u00A0A', 'no-break space'],
    ['A(Angry)', 'Type.Angry'],
    ['repeat(n) A', '$n'],
    ['A($)', 'blackboard key'],
    ['not(A)', 'Write "not A"'],
    ['while(A)\n\tB', 'never children'],
    ['not(A(1))', 'never children'],
    ['@reactiveSequence(A)', 'never children'],
    ['@selector A', '@reactiveFallback'],
    ['A((1))', 'more parentheses'],
    ['A(1\n2)', 'never closed'],
    ['A(1', 'never closed'],
    ['A)', 'has no "("'],
    ['A("a)\nB("', 'still open'],
    ['A /* a\nb', 'never closed'],
    ['1', 'no node before it'],
    ['A;', 'Remove the ";"'],
    ['# note', 'begins with //'],
    ['tree', 'exactly one name'],
    ['tree(1)', 'exactly one name'],
  ])('%j says %s', (body, message) => {
    const error = refusal(inRoot(body));
    expect(error.message).toContain(message);
    expect(error.place).toEqual({ file: 'ai.txt', line: 2 });
  });

  test.each([
    ['', 1, 'empty'],
    ['\nDear diary', 2, 'begins with a definition'],
    ['\ttree("Root")\n\t\tA', 1, 'must not be indented'],
    ['tree("Root") A', 1, 'next line'],
    ['tree("Root")\r A', 2, 'Indent it'],
    ['\ntree("Root")\n\tA\n\tB', 2, 'the second is on line 4'],
  ])('%j is refused at line %i', (text, line, message) => {
    expect(refusal(text)).toMatchObject({ place: { line }, message: expect.stringContaining(message) });
  });

  test('any text is either read or refused at a line', () => {
    const pieces = ['tree "T"', 'not', 'while', '@retry', 'A', '1', '$k', '"', '(', ')', '/*', '*/', '//'];
    const unit = fc.constantFrom(...pieces, ' ', ' ', '\t', '\n', '\n\t');
    const property = fc.property(fc.string({ unit }), (body) => {
      try {
        read(inRoot(body));
        return true;
      } catch (error) {
        return error instanceof InputError && error.place.line !== undefined;
      }
    });
    expect(fc.check(property, { seed: 1, numRuns: 2000 }).counterexample).toBeNull();
  });
});

describe('limits', () => {
  test('nesting', () => {
    const nested = (levels: number) => inRoot(`${'not '.repeat(levels - 1)}A`);
    expect(read(nested(LIMITS.nesting)).spans.size).toBe(LIMITS.nesting + 1);
    expect(refusal(nested(LIMITS.nesting + 1)).code).toBe('too-large');
    expect(refusal(nested(1_000_000)).code).toBe('too-large');
  });

  test('a huge word', () => {
    expect(rootOf('あ'.repeat(5_500_000)).type).toBe('task');
  });

  test('nodes and trees', () => {
    const wide = (nodes: number) => inRoot(`sequence${' A'.repeat(nodes - 1)}`);
    expect(read(wide(LIMITS.nodes)).spans.size).toBe(LIMITS.nodes + 1);
    expect(refusal(wide(LIMITS.nodes + 1)).message).toContain('60,000 nodes');
    expect(refusal('tree "A"\n'.repeat(LIMITS.nodes + 1)).message).toContain('60,000 trees');
  });
});

test('any project, written out with any indentation and line ends, reads back the same', () => {
  const word = ({ type, name }: TreeNode): string => {
    if (type === 'task') return name!;
    if (type === 'tree') return `tree "${name}"`;
    if (ADDED_NODES.some((added) => added.type === type)) return `@${type}`;
    return KEYWORDS.has(type) ? type : coreNodes.nodeTypes.get(type)!.title;
  };
  const lines = (node: TreeNode, indent: string): string[] =>
    [
      `${word(node)}(${node.args.map(formatArgument).join(', ')})`,
      ...node.children.flatMap((child) => lines(child, indent)),
    ].map((line) => indent + line);
  const [indents, ends] = [
    fc.constantFrom('\t', '  ', '    '),
    fc.constantFrom('\n', '\r\n', '\r', '\n // a\n\n'),
  ];
  const property = fc.property(coreProjects, indents, ends, ({ trees }, indent, end) => {
    const text = trees
      .flatMap((tree) => [`tree("${tree.name}")${spellDeclarations(tree)}`, ...lines(tree.root!, indent)])
      .join(end);
    expect(read(text).trees).toEqual(trees);
  });
  fc.assert(property, { seed: 1 });
});

describe('comments and disabled lines', () => {
  test.each([
    ['//note ', { comment: 'note' }],
    ['// [Go] see C:\\new [1]', { label: 'Go', comment: 'see C:\\new [1]' }],
    ['// [1]st', { comment: '[1]st' }],
    ['// @"open', { comment: '@"open' }],
    ['//@off B', { comment: '@off B' }],
    ['//', {}],
    ['/* block */', {}],
  ])("%s belongs to its line's first node", (text, remark) => {
    const { label, comment, children } = rootOf(`not A ${text}`);
    expect({ label, comment }).toEqual(remark);
    expect(children[0]).not.toHaveProperty('comment');
  });

  test.each(['//B', '//- B', '// //@off B', '//@office', '//@off', '/* //@off B */'])(
    '%s is no node',
    (line) => {
      expect(sketch(rootOf(`race\n\tA\n\t${line}`))).toBe('race[A]');
    },
  );

  test('a child that was disabled by hand leaves the weights to the others', () => {
    expect(sketch(rootOf('random 4 5\n\tA\n\t//@off B\n\tC'))).toBe('random(4 1 5)[A B C]');
  });

  test.each([
    ['tree "R"\n\t//@off not\n\t\tA', 3, 'under the disabled node on line 2'],
    ['//@off tree "R"', 1, 'cannot be disabled'],
    ['tree "R"\n\t//@off A /*\n*/', 2, 'never closed'],
    ['tree "R"\n\tA(@"\\q")', 2, 'faulty escape'],
    ['tree "R"\n\t@task', 2, 'needs a name'],
  ])('%j is refused at line %i', (text, line, message) => {
    expect(refusal(text)).toMatchObject({ place: { line }, message: expect.stringContaining(message) });
  });
});

test.each(['bee.pbt', 'bee.txt'])('Panda BT 2 is refused by name in %s', (name) => {
  const file = { name, text: '#Root\n\tsequence\n\t\t#Forage\n' };
  expect(() => openFiles([file], [core], { mend: true })).toThrow('This is a Panda BT 2 script');
});
