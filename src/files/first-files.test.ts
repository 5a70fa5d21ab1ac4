import { describe, expect, test } from 'vitest';
import { beehave } from '../dialects/beehave/dialect.ts';
import { btcpp } from '../dialects/btcpp/dialect.ts';
import { DIALECTS } from '../dialects/testing/all.ts';
import { updateTree } from '../model/edits/update.ts';
import { countNodes } from '../model/lookup.ts';
import type { Id, Project } from '../model/project.ts';
import { rootShape } from '../model/testing/shape.ts';
import type { TextFile } from '../model/text-file.ts';
import { toScript } from './convert.ts';
import type { Document } from './document.ts';
import { withFirstFiles } from './first-files.ts';
import { idsInReadingOrder } from './match-ids.ts';
import { openFiles } from './open.ts';
import { savingFaults } from './save.ts';
import { edited, json, open, reload, retyped, save, stored } from './testing/documents.ts';

const fileless = (dialect: string, root?: object, ...others: object[]): Document =>
  open([json('Untitled.json', { dialect, trees: [{ name: 'Main', root }, ...others] })]);
const namesOf = (files: readonly TextFile[]) => files.map(({ name }) => name);
const stubbed = (project: Project): Project => ({
  ...project,
  behaviours: [{ task: 'go', kind: 'pattern', results: 'F' }],
});
const SCENE = { type: 'beehave_tree', children: [{ type: 'task', name: 'go' }] };

describe.each([
  [btcpp, { type: 'Inverter', children: [{ type: 'Action', name: 'go' }] }, ['Untitled.xml']],
  [beehave, SCENE, ['Untitled.tscn', 'go.gd']],
])('a new $id project', (dialect, root, names) => {
  const document = fileless(dialect.id, root);

  test('is saved in its own format, with a companion only when it needs one', () => {
    expect(namesOf(save(fileless(dialect.id)))).toEqual([names[0]]);
    expect(namesOf(save(document))).toEqual(names);
    const saved = save(edited(document, stubbed));
    expect(namesOf(saved)).toEqual([...names, 'Untitled.tickwood.json']);
    expect(open(saved).project.behaviours).toHaveLength(1);
    expect(rootShape(open(saved).project)).toBe(rootShape(document.project));
  });

  test('goes on so without false changes, tied to its files or not', () => {
    const start = edited(document, (project) => ({ ...stubbed(project), entry: 'Main' }));
    const saved = save(start);
    const tied = withFirstFiles(start, dialect, saved);
    expect(idsInReadingOrder(tied.project.trees)).toEqual(idsInReadingOrder(start.project.trees));
    for (const each of [start, tied, stored(tied)]) {
      expect(save(each, saved)).toEqual(saved);
      expect(
        namesOf(
          save(
            edited(each, (project) => ({ ...project, name: 'Other' })),
            saved,
          ),
        ),
      ).toEqual(namesOf(saved));
    }
    const { entry, trees } = open(saved).project;
    expect(entry).toBe(trees[0]!.name);
  });
});

test('JSON stays for the core dialect, for a JSON file, and for what a scene could not hold', () => {
  expect(namesOf(save(fileless('core')))).toEqual(['Untitled.tickwood.json']);
  const files = [json('a.json', { dialect: 'btcpp', trees: [{ name: 'Main' }] })];
  expect(save(open(files), files)).toEqual(files);
  const calling = fileless(
    'beehave',
    { ...SCENE, children: [{ type: 'instance', name: 'Sub' }] },
    { name: 'Sub', root: { type: 'sequence' } },
  );
  const disabled = fileless('beehave', {
    ...SCENE,
    children: [{ type: 'task', name: 'go', disabled: true }],
  });
  for (const document of [calling, disabled])
    for (const saved of [[], save(fileless('beehave', SCENE))])
      expect(namesOf(save(document, saved))).toEqual(['Untitled.tickwood.json']);
});

test('a side file that has been saved is never generated again', () => {
  const document = fileless('beehave', SCENE);
  const saved = save(document).map((file) =>
    file.name === 'go.gd' ? { ...file, text: `${file.text}# Mine\n` } : file,
  );
  expect(save(document, saved)).toEqual(saved);
});

test('comments typed before the first save are in the file', () => {
  expect(save(retyped(fileless('btcpp'), (text) => `${text}<!-- Mine -->`))).toMatchObject([
    { text: expect.stringContaining('<!-- Mine -->') },
  ]);
});

test('saving and exporting report the errors that stop the engine', () => {
  const text =
    '<root BTCPP_format="4"><BehaviorTree ID="A"><Sequence><Inverter/><SubTree ID="B"/></Sequence></BehaviorTree></root>';
  const document = open([{ name: 'a.xml', text }]);
  const faults = [{ severity: 'error', code: 'child-count' }];
  expect(savingFaults(document, btcpp)).toMatchObject(faults);
  expect(savingFaults({ ...document, sources: [] }, btcpp, [])).toMatchObject(faults);
  expect(toScript(document, btcpp, btcpp.formats[0]!, 'b.xml')).toEqual({
    problems: savingFaults(document, btcpp),
  });
  expect(savingFaults(open([{ name: 'a.txt', text: 'tree("Root")\n\tnot\n' }]), DIALECTS[0]!)).toMatchObject(
    faults,
  );
});

const MODEL =
  '<root BTCPP_format="4">\n  <!-- Ours -->\n  <TreeNodesModel>\n    <Action ID="Spin"/>\n  </TreeNodesModel>\n</root>\n';

test.each([
  ['a.xml', '', 'Sequence'],
  ['a.xml', ' \r\n', 'Sequence'],
  ['a.xml', '<root/>', 'Sequence'],
  ['a.xml', MODEL, 'Sequence'],
  ['a.txt', '', 'sequence'],
  ['a.json', '', 'sequence'],
  ['a.tscn', '', 'sequence'],
])('a tree can be started in %s holding %j', (name, text, type) => {
  const files = [{ name, text }];
  for (const document of [open(files), stored(open(files)), reload(open(files), files, files)]) {
    expect(save(document, files)).toEqual(files);
    const root = { id: 'new' as Id, type, args: [], children: [] };
    const started = edited(document, (project) =>
      updateTree(project, project.trees[0]!.id, (tree) => ({ ...tree, root })),
    );
    const saved = save(started, files);
    expect(namesOf(saved)).toEqual([name]);
    expect(openFiles(saved, DIALECTS).document.project.trees).toMatchObject([{ root: { type } }]);
    expect(saved[0]!.text.includes('<!-- Ours -->')).toBe(text === MODEL);
  }
});

test('a file that is emptied on disk keeps its trees under the empty text', () => {
  const files = [{ name: 'a.txt', text: 'tree("Root")\n\tGo\n' }];
  expect(countNodes(reload(open(files), files, [{ name: 'a.txt', text: '' }]).project)).toBe(1);
});
