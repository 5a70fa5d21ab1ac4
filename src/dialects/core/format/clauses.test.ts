import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { setNodeFields } from '../../../model/edits/update.ts';
import type { Json } from '../../../model/project.ts';
import { writeCsharp } from './csharp.ts';
import { panda } from './format.ts';
import { checkRandomEdits, oddText, openScript, writeChecked } from './testing/round-trip.ts';

const SCRIPT = `tree("Root")
  @switch("alert")
    @case("calm")   tree("Walk", $post, 2.0)
    //@off @case(2) Taunt
    @case(Mood.Angry) @utility
      @score("hunger * 2") not Eat // [Snack]
      @score("1") sequence
        Rest
    @switch("n", 1, 2) A B C

tree("Walk")  @params(key goal, float speed=1.5) @locals(seen = false, path = [1, {"a": ")"}]) // slowly
  MoveTo($goal)
`;

describe('cases, scores, parameters and locals in a script', () => {
  const { project, base } = openScript(SCRIPT);
  const [root, walk] = project.trees;

  it('reads them', () => {
    expect(root.root.args).toEqual(['alert', 'calm', { int: 2 }, { enum: 'Mood.Angry' }]);
    expect(root.root.children.map(({ args }) => args)).toEqual([
      [{ key: 'post' }, { float: 2 }],
      [],
      ['hunger * 2', '1'],
      ['n', { int: 1 }, { int: 2 }],
    ]);
    expect(walk).toMatchObject({
      parameters: [
        { name: 'goal', kind: 'key' },
        { name: 'speed', kind: 'float', default: { float: 1.5 } },
      ],
      locals: [
        { key: 'seen', value: false },
        { key: 'path', value: [1, { a: ')' }] },
      ],
    });
  });

  it('changes only the text of what was edited', () => {
    const cased = setNodeFields(project, root.root.id, { args: root.root.args.with(2, { int: 3 }) });
    expect(writeChecked(cased.trees, base)).toBe(SCRIPT.replace('@case(2)', '@case(3)'));
    expect(writeChecked([root, { ...walk, name: 'Run' }], base)).toBe(SCRIPT.replace('("Walk")', '("Run")'));
    expect(writeChecked([root, { ...walk, locals: [{ key: 'a b', value: null }] }], base)).toContain(
      'tree("Walk") @params(key goal, float speed = 1.5) @locals("a b" = null) // slowly\n',
    );
  });

  it('survives random edits', () => checkRandomEdits(SCRIPT, 100));

  it('writes any name and value', () => {
    const text = fc.oneof(oddText, fc.constantFrom('a=b', 'true', '[', '@locals', 'float'));
    const value = fc.oneof(
      text,
      fc.constantFrom<Json>(null, 1e21, -1e-7, 2 ** 40),
      fc.dictionary(text, fc.array(text)),
    );
    fc.assert(
      fc.property(text, text, value, (name, key, value) => {
        const parameters = [{ name, kind: 'key' as const, default: { key } }];
        writeChecked([{ ...walk, parameters, locals: [{ key, value }] }]);
      }),
      { seed: 1 },
    );
  });

  it('does not nest nodes that tabs line up', () => {
    const { project } = openScript('tree("A")\n\t@switch("n")\n\t\t@case(1) A\n\t\t@case(2)\t\tB\n');
    expect(project.trees[0].root.children).toHaveLength(2);
  });

  it.each([
    ['tree("A", 1)', 'Parameters follow it'],
    ['tree("A") @params(speed)', 'needs a kind, a name'],
    ['tree("A") @params(int n = many)', 'many is not an argument'],
    ['tree("A") @locals(seen)', 'needs a name and a starting value'],
    ['tree("A") @locals(at = {x: 1})', 'Write JSON'],
    ['tree("A") @locals(n = 1', 'needs one pair of parentheses'],
    ['tree("A")\n  @locals(n = 1)', 'belongs on the line that defines a tree'],
    ['tree("A")\n  tree("B") @params(int n)', 'belongs on the line that defines a tree'],
    ['tree("A")\n  sequence\n    @case(1) B', 'before a child of @switch'],
    ['tree("A")\n  @switch("n")\n    @case(1)\n      B', 'needs its node after it'],
    ['tree("A")\n  @switch("n")\n    B\n    @case(1) C', 'Only the last child can be the default'],
    ['tree("A")\n  @switch("n", 1)\n    B\n    @case(2) C', 'lists its cases already'],
    ['tree("A")\n  @switch\n    @case(2) C', 'needs its expression'],
    ['tree("A")\n  @utility @score("1") C', "begins a child's line"],
  ])('explains the mistake in %j', (text, message) => expect(() => openScript(text)).toThrow(message));

  it('suggests clauses after a definition, and kinds in @params', () => {
    const labels = (line: string) =>
      panda.language.suggest(project, line)?.suggestions.map(({ label }) => label);
    expect(labels('tree("A") @')).toEqual(['@params', '@locals']);
    expect(labels('tree("A") @params(int n, f')).toContain('float');
    expect(labels('    @')).toEqual(expect.arrayContaining(['@case', '@score', '@forEach']));
    expect(labels('  Go($')).toContain('$seen');
  });

  it('names what Panda lacks', () => {
    expect(panda.portability(project).map(({ message }) => message)).toEqual(
      expect.arrayContaining([
        'Tree "Walk" has parameters, which Panda lacks: goal, speed.',
        'Tree "Walk" has locals, which Panda lacks: seen, path.',
        'Walk: Panda cannot pass arguments to a tree.',
        'Utility: Panda has no @utility node.',
      ]),
    );
  });
});

it("gives a C# method the type of the tree's parameter that it is passed", () => {
  const { project } = openScript('tree("Root") @params(float speed = 1)\n  Walk($speed)');
  expect(writeCsharp(project)).toContain('void Walk(float argument1)');
});
