import { describe, expect, test } from 'vitest';
import { DIALECTS } from '../../dialects/testing/all.ts';
import { LIMITS } from '../limits.ts';
import { allNodes } from '../lookup.ts';
import { InputError } from '../problem.ts';
import { createProject } from '../project.ts';
import { validate } from '../validate.ts';
import { readProjectJson } from './read.ts';
import { writeProjectJson } from './write.ts';

const read = (text: string) => readProjectJson({ name: 'ai/Guard.tickwood.json', text }, DIALECTS);

/** The body stands on line 2. */
const withBody = (body: string) => `{"format": "tickwood", "version": 1,\n${body}}`;
/** The node stands on line 3. */
const withRoot = (node: string) => withBody(`"trees": [{"name": "Root", "root":\n${node}}]`);
/** The argument stands on line 4. */
const withArgument = (argument: string) => withRoot(`{"type": "task", "name": "A", "args": [\n${argument}]}`);
const withValue = (value: string) => withBody(`"trees": [], "blackboard": [{"key": "k", "value": ${value}}]`);
const chain = (levels: number) =>
  `${'{"type": "not", "children": ['.repeat(levels - 1)}{"type": "fail"}${']}'.repeat(levels - 1)}`;
const many = (count: number, item: string) => Array.from({ length: count }, () => item).join(',');
const wide = (nodes: number) => `{"type": "sequence", "children": [${many(nodes - 1, '{"type": "fail"}')}]}`;

function refusal(text: string) {
  try {
    read(text);
  } catch (error) {
    if (error instanceof InputError) return { code: error.code, message: error.message, ...error.place };
    throw error;
  }
  throw new Error('The text was accepted.');
}

describe('a file written by hand', () => {
  test('needs only format, version and trees', () => {
    const root = { id: 'Root.1', type: 'fail', args: [], children: [] };
    expect(read(withRoot('{"type": "fail"}'))).toEqual(
      createProject('Guard', 'core', [{ id: 'Root.0', name: 'Root', root, loose: [] }] as never),
    );
  });

  test('keeps a written id that a missing one would have been given', () => {
    const project = read(withRoot('{"type": "not", "children": [{"id": "Root.1", "type": "fail"}]}'));
    expect(allNodes(project).map(({ node }) => node.id)).toEqual(['Root.1~2', 'Root.1']);
  });

  test('may spell out what is empty, and name its schema', () => {
    const verbose =
      withBody(`"$schema": "x", "tasks": [], "layout": {"nodes": [{"id": "a", "folded": false}]},
      "trees": [{"name": "Root", "root": null, "loose": [{"type": "fail", "disabled": false, "args": []}]}]`);
    const terse = withBody(`"layout": {"nodes": [{"id": "a"}]},
      "trees": [{"name": "Root", "loose": [{"type": "fail"}]}]`);
    expect(read(verbose)).toStrictEqual({ ...read(terse), schema: 'x' });
  });

  test('opens with unknown types and wrong child counts, which validation reports', () => {
    const project = read(withRoot('{"type": "not", "children": [{"type": "dance"}, {"type": "fail"}]}'));
    const codes = validate(project, DIALECTS[0]).map(({ code }) => code);
    expect(codes).toEqual(expect.arrayContaining(['child-count', 'unknown-type']));
  });

  test('keeps __proto__ in a blackboard value as a plain field', () => {
    const project = read(writeProjectJson(read(withValue('{"__proto__": {"admin": true}}'))));
    expect(JSON.stringify(project.blackboard[0]!.value)).toBe('{"__proto__":{"admin":true}}');
  });
});

test.each([
  ['JSON of another kind', '{"name": "left-pad", "version": "1.0.0"}', 'unknown-format', 1, 'not a Tickwood'],
  ['a list', '[1, 2]', 'unknown-format', 1, 'not a Tickwood'],
  ['a newer version', '{"format": "tickwood", "new": 1,\n"version": 3}', 'too-new', 2, 'version 3'],
  ['a version in quotes', '{"format": "tickwood",\n"version": "1"}', 'malformed', 2, '"version": 1'],
  ['an unknown dialect', withBody('"dialect": "lisp", "trees": []'), 'unknown-dialect', 2, '"lisp"'],
  ['no trees', withBody('"name": "x"'), 'malformed', 1, '"trees" is missing'],
  ['a file cut short', withRoot('{"type": "fail"}').slice(0, -3), 'syntax', 3, 'ends too early'],
  ['a comma left over', withRoot('{"type": "fail",}'), 'syntax', 3, 'comma is left over'],
  ['a comment', withRoot('// why\n{"type": "fail"}'), 'syntax', 3, 'no comments'],
  ['curly quotes', withRoot('{"type": “fail”}'), 'syntax', 3, 'plain double quotes'],
  ['a wide space', withRoot('\u3000{"type": "fail"}'), 'syntax', 3, 'U+3000'],
  ['a repeated key', withRoot('{"type": "fail",\n"type": "not"}'), 'malformed', 4, '"type" is given twice'],
  ['a misspelt key', withRoot('{\n"Type": "fail"}'), 'malformed', 4, 'no key "Type"'],
  ['__proto__ as a key', withRoot('{"type": "fail", "__proto__": {}}'), 'malformed', 3, 'no key "__proto__"'],
  ['a node without a type', withRoot('{}'), 'malformed', 3, '"type" is missing'],
  ['a bare child', withRoot('{"type": "not", "children": [\n"fail"]}'), 'malformed', 4, 'item of "children"'],
  ['a bare int', withArgument('3'), 'malformed', 4, 'write {"int": 3} or {"float": 3}'],
  ['a bare float', withArgument('0.5'), 'malformed', 4, 'write {"float": 0.5}'],
  ['a fraction as an int', withArgument('{"int": 0.5}'), 'malformed', 4, '"float"'],
  ['a huge int', withArgument('{"int": 3000000000}'), 'malformed', 4, 'whole number from'],
  ['an infinite float', withArgument('{"float": 1e999}'), 'malformed', 4, 'too large'],
  ['null as an argument', withArgument('null'), 'malformed', 4, 'An argument is'],
  [
    'a key without a value',
    withBody('"trees": [], "blackboard": [{"key": "k"}]'),
    'malformed',
    2,
    '"value" is missing',
  ],
  ['a key declared twice', withValue('1},\n{"key": "k", "value": 2'), 'duplicate-name', 3, 'key "k"'],
  [
    'a repeated id',
    withRoot('{"id": "a", "type": "not", "children": [\n{"id": "a", "type": "fail"}]}'),
    'duplicate-id',
    4,
    'id "a"',
  ],
  [
    'other letters than R, S and F',
    withBody('"trees": [], "behaviours": [{"task": "A", "kind": "pattern", "results": "X"}]'),
    'malformed',
    2,
    'R, S and F',
  ],
])('refuses %s with the line and the cause', (_, text, code, line, cause) => {
  const expected = { code, line, file: 'ai/Guard.tickwood.json', message: expect.stringContaining(cause) };
  expect(refusal(text)).toEqual(expected);
  expect(refusal(text.replaceAll('\n', '\r\n'))).toEqual(expected);
});

describe('limits', () => {
  test('nesting', () => {
    expect(allNodes(read(withRoot(chain(LIMITS.nesting))))).toHaveLength(LIMITS.nesting);
    expect(refusal(withRoot(chain(LIMITS.nesting + 1)))).toMatchObject({ code: 'too-large', line: 3 });
    expect(refusal(withValue('['.repeat(100_000)))).toMatchObject({ code: 'too-large', line: 2 });
  });

  test('nodes', () => {
    expect(allNodes(read(withRoot(wide(LIMITS.nodes))))).toHaveLength(LIMITS.nodes);
    expect(refusal(withRoot(wide(LIMITS.nodes + 1))).message).toContain('60,000 nodes');
  });

  test('nesting of a blackboard value', () => {
    const nested = (levels: number) => withValue('['.repeat(levels) + ']'.repeat(levels));
    expect(read(nested(LIMITS.valueNesting)).blackboard).toHaveLength(1);
    expect(refusal(nested(LIMITS.valueNesting + 1)).message).toContain('limit of 32 levels');
  });

  test.each([
    ['0', 'Each item of "tasks"'],
    ['{"name": "A", "x": 1}', 'no key "x"'],
  ])('a flood of faults such as %s gives the first', (item, cause) => {
    expect(refusal(withBody(`"trees": [], "tasks": [${many(150_000, item)}]`)).message).toContain(cause);
  });

  test('a long file is not searched past its first fault', () => {
    const tasks = `0, ${many(20_000, '{"name": "A"}')}, {"name": "B", "x": 1}`;
    expect(refusal(withBody(`"trees": [], "tasks": [${tasks}]`)).message).toContain('Each item of "tasks"');
  });
});
