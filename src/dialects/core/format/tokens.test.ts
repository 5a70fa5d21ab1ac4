import fc from 'fast-check';
import { expect, test } from 'vitest';
import { tokenise } from './tokens.ts';

test.each([
  ['int', ['3', '-1', '+1', '007']],
  ['float', ['1.0', '.5', '5.', '1.5e2', '-1.5E-2']],
  ['bool', ['true', 'false']],
  ['string', ['""', '"a\\"', '"(a, b) // /*"']],
  ['enum', ['Mood.Angry', 'A.B.C', '気分.怒り']],
  ['key', ['$target', '$体力']],
  ['word', ['1.0f', '1e3', '0x10', 'True', "'a'", 'A.', 'A.1', '@retry', '$', 'a/b']],
  ['comment', ['// "', '/* a\n/* b */']],
  ['unclosedString', ['"', '"a']],
  ['unclosedComment', ['/*/']],
])('%s', (kind, texts) => {
  for (const text of texts) expect([...tokenise(text)]).toMatchObject([{ kind, text }]);
});

test.each([
  [' A', 0],
  ['   A', 1],
  ['    A', 2],
  ['  \t    A', 2],
  ['\tB\tA', 2],
  ['B "\t" A', 0],
  ['\t/* a */ A', 1],
  ['\t\t/* a\n\t*/ A', 1],
  ['\t/* a */\n\tA', 1],
])('in %j, A has depth %i', (text, depth) => {
  expect([...tokenise(text)].at(-1)).toMatchObject({ text: 'A', depth });
});

test('the tokens of any text lie in order, on their lines, with only blanks between them', () => {
  const unit = fc.constantFrom(
    ...'A1.$@"(),/* \t\r\n\u3000\u00A0\uFEFF\u2028\v😀'.split(/(?:)/u),
    '//',
    '/*',
    '*/',
  );
  const property = fc.property(fc.string({ unit, maxLength: 40, size: 'max' }), (text) => {
    let end = 0;
    for (const token of tokenise(text)) {
      expect(token.from).toBeGreaterThanOrEqual(end);
      expect(text.slice(end, token.from).trim()).toBe('');
      expect(text.slice(token.from, token.to)).toBe(token.text);
      expect(token.line).toBe(text.slice(0, token.from).split(/\r\n?|\n/).length);
      end = token.to;
    }
    expect(text.slice(end).trim()).toBe('');
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
