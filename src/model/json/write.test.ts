import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DIALECTS } from '../../dialects/testing/all.ts';
import { decodeFile } from '../../files/encoding.ts';
import { ARGUMENT_KINDS } from '../argument.ts';
import { type Project, createProject } from '../project.ts';
import { readProjectJson } from './read.ts';
import { writeProjectJson } from './write.ts';

const reopen = async (text: string) =>
  readProjectJson(await decodeFile('a.json', new TextEncoder().encode(text)), DIALECTS);

const record = <Model extends Record<string, fc.Arbitrary<unknown>>>(model: Model, ...optional: string[]) =>
  fc.record<Record<string, unknown>>(model, {
    requiredKeys: Object.keys(model).filter((key) => !optional.includes(key)),
    noNullPrototype: true,
  });
const few = (item: fc.Arbitrary<unknown>) => fc.array(item, { maxLength: 3 });
const uniqueBy = (key: string, item: fc.Arbitrary<Record<string, unknown>>) =>
  fc.uniqueArray(item, { maxLength: 3, selector: (entry) => entry[key] });

const text = fc.oneof(
  fc.constantFrom('', '__proto__', '<script>', 'a"b\\', '巡回', '\uFFFD', '\0\n\u2028', '\uD800'),
  fc.string({ unit: 'binary', maxLength: 4 }),
);
const number = fc.oneof(fc.double({ noNaN: true, noDefaultInfinity: true }), fc.constantFrom(-0, 3));
const id = fc.noShrink(fc.noBias(fc.uuid()));
const yes = fc.constant(true);
const at = record({ x: number, y: number });
const argument = fc.oneof(
  text,
  fc.boolean(),
  ...[{ int: fc.integer() }, { float: number }, { enum: text }, { key: text }].map((model) =>
    record(model as {}),
  ),
);
const node = (depth: number): fc.Arbitrary<unknown> => {
  const children = depth === 0 ? fc.constant([]) : few(node(depth - 1));
  const model = { id, type: text, name: text, label: text, comment: text, disabled: yes };
  return record({ ...model, args: few(argument), children }, 'name', 'label', 'comment', 'disabled');
};
const parameter = record(
  { name: text, kind: fc.constantFrom(...ARGUMENT_KINDS), default: argument },
  'default',
);
const task = record(
  { name: text, kind: fc.constantFrom('action', 'condition'), description: text, parameters: few(parameter) },
  'description',
);
const results = fc.string({ unit: fc.constantFrom('R', 'S', 'F'), minLength: 1 });
const value = fc.jsonValue({ maxDepth: 2 });
const write = fc.oneof(record({ port: text, value }), record({ key: text, value }));
const writes = fc.array(write, { minLength: 1, maxLength: 2 });
const stubs = fc.uniqueArray(
  record({ task: text, node: id, kind: fc.constant('pattern'), results, writes }, 'node', 'writes'),
  { maxLength: 3, selector: ({ task, node }) => JSON.stringify([task, node]) },
);
const tick = fc.integer({ min: 1, max: 99 });
const draws = few(fc.double({ min: 0, max: 1, maxExcluded: true, noNaN: true }));
const input = fc.oneof(
  record({ tick, kind: fc.constant('write'), key: text, value }, 'value'),
  record({ tick, kind: fc.constant('chance'), agent: text, draws }, 'agent'),
);

/** Anything that the editor can hold, whether it runs or not. */
const anyProject = record(
  {
    name: text,
    dialect: fc.constant('core'),
    entry: text,
    trees: few(record({ id, name: text, root: fc.option(node(2)), loose: few(node(1)) })),
    tasks: uniqueBy('name', task),
    blackboard: uniqueBy('key', record({ key: text, value: fc.jsonValue({ maxDepth: 3 }) })),
    behaviours: stubs,
    rules: uniqueBy('name', record({ name: text, never: text })),
    scenarios: uniqueBy(
      'name',
      record(
        {
          name: text,
          seed: fc.integer(),
          tree: text,
          stubs,
          inputs: few(input),
          expectations: few(
            record({ tick, kind: fc.constant('never'), agent: text, node: id, via: few(id) }, 'agent', 'via'),
          ),
        },
        'tree',
      ),
    ),
    layout: record({
      direction: fc.constantFrom('right', 'down'),
      nodes: few(record({ id, at, folded: yes, expanded: yes }, 'at', 'folded', 'expanded')),
      notes: few(record({ id, tree: id, at, text })),
    }),
  } satisfies Record<keyof Project, unknown>,
  'entry',
) as fc.Arbitrary<unknown> as fc.Arbitrary<Project>;

test('export then import gives an equal project, and then the same text', async () => {
  const law = fc.asyncProperty(anyProject, async (project) => {
    const written = writeProjectJson(project);
    expect(await reopen(written)).toEqual(project);
    expect(writeProjectJson(await reopen(written))).toBe(written);
  });
  await fc.assert(law, { seed: 1, numRuns: 200 });
});

test.each([
  [{}, 1],
  [{ node: 'a' }, 2],
  [{ writes: [{ key: 'k', value: 1 }] }, 2],
])('a stub with %j makes version %i, wherever it stands', (fields, version) => {
  const stub = { task: 'A', kind: 'pattern', results: 'S', ...fields };
  const scenario = { name: 'S', seed: 1, stubs: [], inputs: [], expectations: [] };
  for (const sections of [
    { behaviours: [stub] },
    { scenarios: [{ ...scenario, stubs: [stub] }] },
    { scenarios: [{ ...scenario, inputs: [{ tick: 1, kind: 'stub', stub }] }] },
  ])
    expect(JSON.parse(writeProjectJson({ ...createProject('', 'core', []), ...sections })).version).toBe(
      version,
    );
});

test('writes one node a line, keys in a fixed order, and nothing empty', () => {
  const wait = (name: string, seconds: object) => ({ children: [], args: [seconds], type: 'wait', id: name });
  const root = {
    children: [wait('b', { int: 3 }), wait('c', { float: 3 })],
    args: [],
    type: 'race',
    id: 'a',
  };
  const project = createProject('Guard', 'core', [{ root, loose: [], name: 'Root', id: 't' }] as never);
  expect(writeProjectJson(project)).toBe(`{
  "format": "tickwood",
  "version": 1,
  "dialect": "core",
  "name": "Guard",
  "trees": [
    {"id": "t", "name": "Root", "root": {"id": "a", "type": "race", "children": [
      {"id": "b", "type": "wait", "args": [{"int": 3}]},
      {"id": "c", "type": "wait", "args": [{"float": 3}]}
    ]}}
  ]
}
`);
});
