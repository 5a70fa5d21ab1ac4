import fc from 'fast-check';
import { expect, test } from 'vitest';
import { openFiles } from '../../../files/open.ts';
import { LIMITS } from '../../../model/limits.ts';
import { entryTree, locate } from '../../../model/lookup.ts';
import { InputError } from '../../../model/problem.ts';
import { idOf, rootShape } from '../../../model/testing/shape.ts';
import { runBlockers, validate } from '../../../model/validate.ts';
import { btcpp } from '../dialect.ts';
import { versionOf } from '../version.ts';
import { btcppXml } from './format.ts';
import { open, savedTexts } from './testing/round-trip.ts';
import { DELIVERY, OLD_STYLE, inTree, modelFile } from './testing/samples.ts';

function errorOf(text: string) {
  try {
    open(text);
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
  return undefined;
}

test('reads both forms, raw and escaped text, and the model', () => {
  const { project } = open(DELIVERY);
  const node = (name: string) => locate(project, idOf(project, name))!.node;
  expect(rootShape(project)).toBe('RecoveryNode[Sequence[Charged, Drive, Knock], Shake]');
  expect(node('RecoveryNode')).toMatchObject({
    label: 'Try',
    ports: [{ name: 'number_of_retries', value: '6' }],
  });
  expect(node('Drive').ports!.at(-1)).toEqual({ name: '_skipIf', value: 'near && gap < 2' });
  expect(node('Shake').comment).toBe("Tom & Jerry's");
  expect(['Charged', 'Knock', 'Politely'].map((name) => node(name).type)).toEqual([
    'Action',
    'SubTree',
    'Decorator',
  ]);
  expect(project.entry).toBe('Deliver');
  expect(project.tasks.map(({ name, kind }) => `${kind} ${name}`)).toEqual([
    'action Drive',
    'tree Knock',
    'condition Charged',
  ]);
  expect(project.tasks[0]!.ports).toEqual([
    { name: 'goal', direction: 'in', type: 'Pose', description: 'Where <exactly>' },
    { name: 'speed', direction: 'inout', default: '1' },
  ]);
});

test('a model in another file tells the kinds, whichever comes first', () => {
  const files = [
    inTree('<Either><Condition ID="A"/></Either>'),
    modelFile('<Control ID="Either"/><Action ID="A"/>'),
  ];
  for (const texts of [files, files.toReversed()]) {
    const document = open(...texts);
    expect(document.project.trees[0]!.root!.type).toBe('Control');
    expect(document.project.tasks.map(({ kind }) => kind)).toEqual(['composite', 'action']);
    expect(savedTexts(document)).toEqual(texts);
  }
});

test.each([
  [OLD_STYLE, 3],
  [OLD_STYLE.replace('height', '_skipIf'), 4],
  [OLD_STYLE.replaceAll('SequenceStar', 'SequenceWithMemory'), 4],
  [DELIVERY.replace('"4"', '"3"'), 3],
])('tells the version (%#)', (text, version) => expect(versionOf(open(text).project)).toBe(version));

test('an only tree is the entry, with or without an ID', () => {
  for (const { project } of [open(OLD_STYLE), open(inTree('<A/>', 'Any'))])
    expect(entryTree(project, btcpp)).toBe(project.trees[0]);
});

test('what another file or the robot could settle is a warning, though a run needs an entry', () => {
  const { project } = open(inTree('<SubTree ID="Elsewhere"/>', 'One'), inTree('<A/>', 'Two'));
  const problems = validate(project, btcpp).filter(({ code }) => ['unknown-tree', 'no-entry'].includes(code));
  expect(problems.map(({ severity }) => severity)).toEqual(['warning', 'warning']);
  expect(runBlockers(project, btcpp, problems).map(({ code }) => code)).toEqual(['no-entry']);
});

test.each([
  [inTree('<Sequence>\n<A/>'), 5, '<Sequence> from line 3 is still open'],
  [inTree('<A a="1" a="2"/>'), 3, 'more than once'],
  [inTree('<A a=1 />'), 3, 'straight quotes'],
  [inTree('<A a=“1” />'), 3, 'straight quotes'],
  [inTree('<A a/>'), 3, 'straight quotes'],
  [inTree('<A a="1 b="2"/>'), 3, 'quote'],
  [inTree('<A a="1/>'), 3, 'never ends'],
  [inTree('<Sequence\n<A/></Sequence>'), 3, 'missing'],
  [inTree('< A/>'), 3, 'whole tag'],
  [inTree('<A></ A>'), 3, 'whole tag'],
  [inTree('<A/><!-- open'), 3, 'never closed'],
  [inTree('<A/>\n<B/>'), 4, 'one top node'],
  [`${inTree('<A/>')}<root/>`, 6, 'after the end'],
  [`${inTree('<A/>')}left over`, 6, 'outside'],
  [inTree('<A/>').replace('</root>', ''), 1, 'never closed'],
  [inTree('<A/>').replace('"4"', '"5"'), 1, '"3" or "4"'],
  [inTree('<A/>').replaceAll('Behavior', 'Behaviour'), 2, 'write <BehaviorTree>'],
  [`<!-- a -->\n${DELIVERY}`, 2, 'must come first'],
  [`<!DOCTYPE root [<!ENTITY a "b">]>${inTree('<A b="&a;"/>')}`, 1, 'DOCTYPE'],
])('a mistake is located, and opens to be mended (%#)', (text, line, cause) => {
  expect(errorOf(text)).toMatchObject({ place: { line }, message: expect.stringContaining(cause) });
  const { sources } = openFiles([{ name: 'a.xml', text }], [btcpp], { mend: true }).document;
  expect(sources[0]!.draft).toBe(text);
});

test('other XML is refused', () => {
  expect(errorOf('<package/>')!.message).toContain('this has <package>');
  expect(btcppXml.claim({ name: 'a.xml', text: '<package/>' })).toBe('maybe');
});

test('keeps to the limits', () => {
  const nested = (levels: number) =>
    inTree(`${'<Inverter>'.repeat(levels - 1)}<A/>${'</Inverter>'.repeat(levels - 1)}`);
  expect(errorOf(nested(LIMITS.nesting))).toBeUndefined();
  expect(errorOf(nested(LIMITS.nesting + 1))!.code).toBe('too-large');
  expect(errorOf(inTree(`<Sequence>${'<A/>'.repeat(LIMITS.nodes * 4)}</Sequence>`))!.code).toBe('too-large');
});

test('damaged text is either refused at a line or saved as it is', () => {
  const pieces = [
    '',
    '<',
    '>',
    '/',
    '"',
    "'",
    '=',
    ' ',
    '\n',
    '&',
    '<!--',
    '-->',
    '<!--disabled <A/>-->',
    '<?',
    '<![CDATA[',
    '</',
  ];
  fc.assert(
    fc.property(
      fc.integer({ min: 1, max: DELIVERY.length }),
      fc.constantFrom(0, 1, 5, 9999),
      fc.constantFrom(...pieces),
      (at, cut, piece) => {
        const text = DELIVERY.slice(0, at) + piece + DELIVERY.slice(at + cut);
        const error = errorOf(text);
        expect(error ? error.place.line! > 0 : savedTexts(open(text))).toEqual(error ? true : [text]);
      },
    ),
    { seed: 8, numRuns: 1500 },
  );
});
