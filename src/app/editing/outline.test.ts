import fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { loadDialects } from '../../dialects/loader.ts';
import { formatArgument } from '../../model/argument.ts';
import { freshId } from '../../model/ids.ts';
import { LIMITS } from '../../model/limits.ts';
import { type TreeNode, createProject } from '../../model/project.ts';
import { currentProject } from '../session/editor.ts';
import { noticesStore } from '../session/notices.ts';
import { OpenProject } from '../session/open-project.ts';
import { openStore } from '../session/project-store.ts';
import { pasteText } from './clipboard.ts';

beforeAll(() => loadDialects().then(() => undefined));

function describeNode({ type, name, label, args, ports = [], children }: TreeNode): string {
  const values = [...args.map(formatArgument), ...ports.map(({ value }) => value)];
  return [
    name ?? type,
    label && `"${label}"`,
    values.length > 0 && `(${values.join(', ')})`,
    children.length > 0 && `[${children.map(describeNode).join(', ')}]`,
  ]
    .filter(Boolean)
    .join('');
}

/** What the text makes of an empty tree. */
async function pasted(text: string, dialect = 'core'): Promise<string> {
  const project = createProject('Test', dialect, [{ id: freshId(), name: 'Root', root: null, loose: [] }]);
  openStore.setState({ open: new OpenProject({ project, sources: [] }) });
  await pasteText(text);
  const { root, loose } = currentProject().trees[0]!;
  return (root ? [root] : loose).map(describeNode).join(' + ');
}

test.each(['\t', ' ', '  ', '    ', '\u3000'])(
  'a plain line over steps indented by %j labels a sequence',
  async (blank) => {
    const steps = ['フライパンを熱する', '油をひく', '卵を割る', '焼く'];
    expect(await pasted(['目玉焼きを作る', ...steps].join(`\n${blank}`))).toBe(
      `sequence"目玉焼きを作る"[${steps.join(', ')}]`,
    );
  },
);

test.each([
  [
    'Selector\n  Fight\n    check hp > 30\n    wait 2\n  Roar 2.5',
    'fallback[sequence"Fight"[check("hp > 30"), wait(2.0)], Roar(2.5)]',
  ],
  ['BTSelector\n  Att\n  Seq', 'reactiveFallback[Att, Seq]'],
  ['Make tea:\n1. Boil water\n2. Wait for it', 'sequence"Make tea"[Boil water, Wait for it]'],
  [
    '# Day\n## Morning\n- [x] **Wake**\n\n---\n## Night\n- [ ] `Sleep`',
    'sequence"Day"[sequence"Morning"[Wake], sequence"Night"[Sleep]]',
  ],
  ['```\nSelector: Live\n|\n+-- Fight (Parallel)\n|   \\-- Aim\n```', 'fallback"Live"[parallel"Fight"[Aim]]'],
  ['- repeat 3\n  - A\n  - B', 'repeat(3)[sequence[A, B]]'],
  ['1. A\n2. B', 'sequence[A, B]'],
  ['朝\n・起きる\n１．食べる', 'sequence"朝"[起きる, 食べる]'],
  ['Wait\n  - 2.5 m <b>left</b>\n  - __proto__', 'sequence"Wait"[2.5 m <b>left</b>, __proto__]'],
])('%j', async (text, wanted) => expect(await pasted(text)).toBe(wanted));

test('values fill in ports', async () => {
  expect(await pasted('Retry 3\n  Sleep 500', 'btcpp')).toBe('RetryUntilSuccessful(3)[Sleep(500)]');
  expect(await pasted('Guard\n ┖╴SelectorComposite\n    ┠╴A\n    ┖╴B', 'beehave')).toBe(
    'sequence"Guard"[selector[A, B]]',
  );
});

test.each([
  ['sequence\n\tWait 2\n\tnot A', 'sequence[wait(2), not[A]]'],
  ['Aim\n\t\tFire\n\t\tDuck', 'Aim + Fire + Duck'],
  ['Aim()\n    Fire()', 'Aim + Fire'],
  ['/*\n * Why\n */\nnot A', 'not[A]'],
])('%j is still a Panda script', async (text, wanted) => expect(await pasted(text)).toBe(wanted));

test.each([
  ['prose', 'core', 'Dear all,\nthe build is green.', 'no copied nodes'],
  ['XML', 'core', '<Sequence>\n  <A/>\n</Sequence>', 'no copied nodes'],
  ['a Panda script', 'btcpp', 'tree("Root")\n\tA', 'no copied nodes'],
  ['a broken script', 'core', 'sequence\n\tDuck(1,', 'never closed'],
  ['too many lines', 'btcpp', '- A\n'.repeat(LIMITS.nodes + 1), '60,000 nodes'],
  [
    'too many levels',
    'btcpp',
    Array.from({ length: 5000 }, (_, at) => `${' '.repeat(at)}- A`).join('\n'),
    '200 levels',
  ],
])('%s is refused in %s', async (_, dialect, text, reason) => {
  expect(await pasted(text, dialect)).toBe('');
  expect(JSON.stringify(noticesStore.getState().notices.at(-1))).toContain(reason);
});

interface Sketch {
  readonly text: string;
  readonly children: readonly Sketch[];
}

/** What stands before a line, given for it and each line above it, the top aside, whether that is a last child. */
type Notation = (lasts: readonly boolean[], position: number) => string;

const indented =
  (step: string, mark: (position: number) => string = () => ''): Notation =>
  (lasts, position) =>
    step.repeat(lasts.length) + mark(position);

const drawn =
  (upright: string, middle: string, last: string): Notation =>
  (lasts) =>
    lasts
      .map((isLast, at) => {
        if (at === lasts.length - 1) return isLast ? last : middle;
        return (isLast ? '' : upright).padEnd(middle.length);
      })
      .join('');

const NOTATIONS: Readonly<Record<string, Notation>> = {
  tabs: indented('\t'),
  'two spaces': indented('  '),
  'four spaces': indented('    '),
  'full-width spaces': indented('\u3000'),
  dashes: indented('  ', () => '- '),
  stars: indented('\t', () => '* '),
  numbers: indented('   ', (position) => `${position + 9}. `),
  checkboxes: indented('  ', (position) => (position % 2 ? '- [x] ' : '- [ ] ')),
  'box drawing': drawn('│', '├─ ', '└─ '),
  ASCII: drawn('|', '|-- ', '`-- '),
};

function print(
  { text, children }: Sketch,
  notation: Notation,
  lasts: boolean[] = [],
  position = 0,
): string[] {
  return [
    notation(lasts, position) + text,
    ...children.flatMap((child, at) => print(child, notation, [...lasts, at === children.length - 1], at)),
  ];
}

const plainText = fc.constantFrom('Attack', 'HasTarget', 'Go to the door', '卵を割る', 'Enemy near?');
const { parent: sketches } = fc.letrec<Record<'node' | 'parent', Sketch>>((tie) => ({
  node: fc.oneof({ maxDepth: 4 }, fc.record({ text: plainText, children: fc.constant([]) }), tie('parent')),
  parent: fc.record({
    text: fc.oneof(plainText, fc.constantFrom('Sequence', 'Selector', 'BTSelector')),
    children: fc.array(tie('node'), { minLength: 1, maxLength: 3 }),
  }),
}));

describe.each([
  ['core', { Sequence: 'sequence', Selector: 'fallback', BTSelector: 'reactiveFallback' }],
  ['btcpp', { Sequence: 'Sequence', Selector: 'Fallback', BTSelector: 'ReactiveFallback' }],
  ['beehave', { Sequence: 'sequence', Selector: 'selector', BTSelector: 'selector_reactive' }],
] as [string, Record<string, string>][])('in %s', (dialect, types) => {
  const wanted = ({ text, children }: Sketch): string =>
    children.length === 0
      ? text
      : `${types[text] ?? `${types.Sequence}"${text}"`}[${children.map(wanted).join(', ')}]`;

  test.each(Object.entries(NOTATIONS))('any tree printed with %s pastes back as that tree', (_, notation) =>
    fc.assert(
      fc.asyncProperty(sketches, fc.constantFrom('\n', '\r\n'), async (sketch, end) => {
        expect(await pasted(print(sketch, notation).join(end), dialect)).toBe(wanted(sketch));
      }),
      { seed: 1, numRuns: 30 },
    ),
  );
});
