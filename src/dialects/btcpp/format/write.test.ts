import { expect, test } from 'vitest';
import { toScript } from '../../../files/convert.ts';
import type { Document } from '../../../files/document.ts';
import { scriptsOf, withScriptText } from '../../../files/scripts.ts';
import { renameTree } from '../../../model/edits/naming.ts';
import { changeType, toggleDisabled, wrapBranches } from '../../../model/edits/reshape.ts';
import { createNode, insertBranches, removeBranches } from '../../../model/edits/structure.ts';
import { declareTask, renameTask } from '../../../model/edits/tasks.ts';
import { extractTree, inlineReference } from '../../../model/edits/trees.ts';
import { type NodeFields, setNodeFields } from '../../../model/edits/update.ts';
import { freshId } from '../../../model/ids.ts';
import { keyUses } from '../../../model/keys.ts';
import { locate } from '../../../model/lookup.ts';
import { withPort } from '../../../model/ports.ts';
import { type Project, createProject } from '../../../model/project.ts';
import { idOf, rootShape } from '../../../model/testing/shape.ts';
import { btcpp } from '../dialect.ts';
import { btcppXml } from './format.ts';
import { checkRandomEdits, edited, open, savedTexts } from './testing/round-trip.ts';
import { DELIVERY, OLD_STYLE, inTree, modelFile } from './testing/samples.ts';

type Edit = (project: Project) => Project;

const after = (text: string, edit: Edit) => savedTexts(edited(open(text), edit)).join('\nAND A COMPANION\n');
const make = (type: string, name?: string) => createNode(btcpp.nodeTypes.get(type)!, name ? { name } : {});
const set =
  (name: string, fields: NodeFields): Edit =>
  (project) =>
    setNodeFields(project, idOf(project, name), fields);
const setPort =
  (name: string, port: string, value?: string): Edit =>
  (project) =>
    set(name, { ports: withPort(locate(project, idOf(project, name))!.node.ports, port, value) })(project);
const append =
  (parent: string, type: string, name?: string): Edit =>
  (project) =>
    insertBranches(project, btcpp, [make(type, name)], { kind: 'child', parent: idOf(project, parent) });
const toggle =
  (name: string): Edit =>
  (project) =>
    toggleDisabled(project, [idOf(project, name)]);
const typed = (document: Document, from: string, to: string) => {
  const script = scriptsOf(document, btcpp)[0]!;
  return withScriptText(document, script, script.text.replace(from, to));
};

test.each<[string, Edit, string, string]>([
  ['a port', setPort('RecoveryNode', 'number_of_retries', `2'<`), "'6'", "'2&apos;&lt;'"],
  ['a port beside raw text', setPort('Drive', 'speed', '1'), '"0.5"', '"1"'],
  ['an unset port', setPort('Drive', 'speed'), `\n${' '.repeat(23)}speed="0.5"`, ''],
  ['a label', set('Tap', { label: '巡回' }), '<Tap/>', '<Tap name="巡回"/>'],
  [
    'a new node',
    append('Sequence', 'Action', 'Drive'),
    'times="3"/>',
    `times="3"/>\n${' '.repeat(16)}<Drive/>`,
  ],
  [
    'a deletion, which leaves the comments',
    (project) => removeBranches(project, btcpp, [idOf(project, 'Charged')]),
    '<Condition ID="Charged" above="20"/> ',
    '',
  ],
  [
    'a wrapper',
    (project) => wrapBranches(project, btcpp, [idOf(project, 'Tap')], make('Inverter')),
    '<Tap/>',
    `<Inverter>\n${' '.repeat(16)}<Tap/>\n${' '.repeat(12)}</Inverter>`,
  ],
  ['a disabled node', toggle('Tap'), '<Tap/>', '<!--disabled <Tap/> -->'],
  ['the entry', (project) => ({ ...project, entry: 'Knock' }), 'execute="Deliver"', 'execute="Knock"'],
  ['the version', (project) => ({ ...project, settings: [{ name: 'version', value: '3' }] }), '"4"', '"3"'],
  ['a kind', (project) => declareTask(project, btcpp, 'Drive', { kind: 'action' }), '', ''],
  [
    'a declaration',
    (project) => declareTask(project, btcpp, 'Tap', { kind: 'condition' }),
    '</SubTree>',
    '</SubTree>\n        <Condition ID="Tap"/>',
  ],
])('%s changes only its own text', (_, edit, from, to) => {
  expect(after(DELIVERY, edit)).toBe(DELIVERY.replace(from, to));
});

test('a new name reaches the model', () => {
  expect(after(DELIVERY, (project) => renameTask(project, btcpp, 'Drive', 'Go'))).toBe(
    DELIVERY.replaceAll('Drive', 'Go'),
  );
  expect(after(DELIVERY, (project) => renameTree(project, btcpp, project.trees[1]!.id, 'Ring'))).toBe(
    DELIVERY.replaceAll('Knock', 'Ring'),
  );
});

test('a disabled branch is one legal comment, and comes back as it was', () => {
  const text = after(DELIVERY, toggle('Sequence'));
  expect(/<!--disabled([^]*?)--/.exec(text)![1]).toMatch(/<\/Sequence> $/);
  expect(rootShape(open(text).project)).toBe('RecoveryNode[~Sequence[Charged, Drive, Knock], Shake]');
  expect(after(text, toggle('Sequence'))).toBe(DELIVERY);
});

test('an old file keeps its manner and its version', () => {
  const added = (line: string) => OLD_STYLE.replace('</Decorator>', `</Decorator>\r\n\t\t\t${line}`);
  expect(after(OLD_STYLE, append('SequenceStar', 'Action', 'Wave'))).toBe(added('<Action ID="Wave" />'));
  expect(after(OLD_STYLE, append('SequenceStar', 'Script'))).toBe(
    added('<Script />').replace('<root>', '<root BTCPP_format="3">'),
  );
});

test('a new project is clean version 4', () => {
  const root = { ...make('Sequence'), children: [make('Action', 'Wave'), make('Action', 'a"b <i>')] };
  const project = createProject('New', btcpp.id, [{ id: freshId(), name: 'MainTree', root, loose: [] }]);
  const { file, problems } = toScript({ project, sources: [] }, btcpp, btcppXml, 'new.xml');
  expect(file!.text).toBe(`<?xml version="1.0" encoding="UTF-8"?>
<root BTCPP_format="4">
  <BehaviorTree ID="MainTree">
    <Sequence>
      <Wave/>
      <Action ID="a&quot;b &lt;i&gt;"/>
    </Sequence>
  </BehaviorTree>
</root>
`);
  expect(problems).toEqual([]);
});

test.each<[Edit, string]>([
  [setPort('Tap', 'two words', '1'), "port's name"],
  [setPort('Tap', 'name', '1'), 'label'],
  [set('Tap', { name: 'Sequence' }), 'built-in'],
  [set('Tap', { label: '\u0007' }), 'U+0007'],
])('an edit that XML could not hold is refused (%#)', (edit, reason) => {
  expect(() => edited(open(DELIVERY), edit)).toThrow(reason);
});

test('typing changes the entry, the version and the model, and makes no companion', () => {
  const changes = [
    ['execute="Deliver"', 'execute="Knock"'],
    ['"4"', '"3"'],
    ['ID="Drive"', 'ID="Walk"'],
  ] as const;
  const document = changes.reduce((last, [from, to]) => typed(last, from, to), open(DELIVERY));
  expect(document.project).toMatchObject({ entry: 'Knock', settings: [{ value: '3' }] });
  expect(document.project.tasks.map(({ name }) => name).toSorted()).toEqual(['Charged', 'Knock', 'Walk']);
  expect(savedTexts(document)).toEqual([
    changes.reduce<string>((text, [from, to]) => text.replace(from, to), DELIVERY),
  ]);
  expect(typed(open(DELIVERY), 'ID="Deliver"', 'ID="Other"').project.entry).toBe('Deliver');
});

test('a companion holds nothing that the XML says', () => {
  const document = edited(open(DELIVERY), (project) => ({
    ...project,
    blackboard: [{ key: 'door', value: 1 }],
  }));
  expect(Object.keys(JSON.parse(savedTexts(document)[1]!))).toEqual([
    'format',
    'version',
    'scripts',
    'dialect',
    'name',
    'trees',
    'blackboard',
  ]);
});

test('files that disagree keep their own words, and a declaration is saved where it stands', () => {
  const texts = [
    DELIVERY,
    inTree('<A/>').replace('"4"', '"3" main_tree_to_execute="Main"'),
    modelFile('<Action ID="Drive"/><Action ID="A"/>'),
  ];
  const document = edited(open(...texts), (project) =>
    declareTask(project, btcpp, 'A', { kind: 'condition' }),
  );
  expect(document.project.tasks[0]!.ports).toHaveLength(2);
  expect(savedTexts(document)).toEqual(texts.with(2, texts[2]!.replace('Action ID="A"', 'Condition ID="A"')));
});

test('an extracted tree shares the blackboard, and the entry stays the entry', () => {
  const reference = freshId();
  const document = edited(open(inTree('<Inverter><A in="{x}"/></Inverter>')), (project) =>
    extractTree(project, btcpp, [idOf(project, 'A')], reference),
  );
  expect(savedTexts(document)[0]).toMatch(
    /main_tree_to_execute="Main"[^]*<SubTree ID="Subtree" _autoremap="true"\/>/,
  );
  expect(rootShape(inlineReference(document.project, btcpp, reference))).toBe('Inverter[A]');
  expect([...keyUses(document.project, btcpp).keys()]).toEqual(['x']);
  const { project } = open(DELIVERY);
  expect(() => inlineReference(project, btcpp, idOf(project, 'Knock'))).toThrow('would not run the same way');
});

test('another type keeps only the ports that suit it', () => {
  const text = inTree('<Repeat num_cycles="2" _skipIf="a" _collapsed="1"><A/></Repeat>');
  expect(
    after(text, (project) => changeType(project, btcpp, idOf(project, 'Repeat'), make('Inverter'))),
  ).toBe(inTree('<Inverter _skipIf="a" _collapsed="1"><A/></Inverter>'));
});

test.each([DELIVERY, OLD_STYLE, DELIVERY.replaceAll(/>\s+</g, '><').replace('<?xml version="1.0"?>', '')])(
  'random edits read back, and leave other text alone (%#)',
  (text) => checkRandomEdits(text, 150),
  60_000,
);
