import { inTree } from '../../dialects/btcpp/format/testing/samples.ts';
import { LIMITS } from '../../model/limits.ts';

export interface BadFile {
  readonly name: string;
  readonly content: string | Uint8Array;
  /** What its message says. */
  readonly says: RegExp;
}

const DEEP = 100_000;
const FORTY = [...Array(40).keys()];

const json = (trees: string, more = '') => `{"format": "tickwood", "version": 1, ${more}"trees": [${trees}]}`;
const jsonTree = (name: string, root: string) => `{"name": "${name}", "root": ${root}}`;
const jsonUse = (name: string) => `{"type": "tree", "name": "${name}"}`;
const xmlTree = (name: string, root: string) => `<BehaviorTree ID="${name}">${root}</BehaviorTree>\n`;

const sceneNode = (name: string, parent: string | undefined, script: string) =>
  `[node name="${name}" type="Node"${parent ? ` parent="${parent}"` : ''}]\nscript = ExtResource("${script}")\n`;
const SCENE_HEAD = [
  '[gd_scene format=3]',
  ...['beehave_tree', 'composites/sequence', 'leaves/action'].map(
    (path, id) => `[ext_resource type="Script" path="res://addons/beehave/nodes/${path}.gd" id="${id}"]`,
  ),
  '',
].join('\n');
const scene = (name: string, nodes: string, resources = '') =>
  SCENE_HEAD + resources + sceneNode(name, undefined, '0') + nodes;

/** One sound file of each format. Each names Café on a line that is not its first. */
const SOUND = {
  'tickwood.json': json(`\n${jsonTree('Root', '{"type": "task", "name": "Café"}')}`),
  'BT.txt': 'tree("Root")\n\tSay("Café")',
  xml: inTree('<Say text="Café"/>'),
  tscn: scene('Root', sceneNode('Café', '.', '2')),
};

const ofEachFormat = (stem: string, says: RegExp, spoil: (text: string) => string | Uint8Array) =>
  Object.entries(SOUND).map(([ending, text]) => ({ name: `${stem}.${ending}`, content: spoil(text), says }));

const deep = (name: string, content: string) => ({ name, content, says: /nested|levels/ });

export const NESTED: readonly BadFile[] = [
  deep(
    'deep.tickwood.json',
    json(jsonTree('Root', `${'{"type": "not", "children": ['.repeat(DEEP)}${']}'.repeat(DEEP)}`)),
  ),
  deep(
    'value.tickwood.json',
    json('', `"blackboard": [{"key": "a", "value": ${'['.repeat(DEEP)}${']'.repeat(DEEP)}}], `),
  ),
  deep('deep.BT.txt', `tree("Root")\n\t${'not '.repeat(DEEP)}A`),
  deep('deep.xml', inTree(`${'<Inverter>'.repeat(DEEP)}<A/>${'</Inverter>'.repeat(DEEP)}`)),
  // A node names its whole path, so 100,000 levels would pass the limit on size first.
  deep(
    'deep.tscn',
    scene(
      'Root',
      Array.from({ length: 3000 }, (_, level) =>
        sceneNode('a', Array(level).fill('a').join('/') || '.', '1'),
      ).join(''),
    ),
  ),
];

/** Files that do not open, or that open only as text to be mended. */
export const UNREADABLE: readonly BadFile[] = [
  ...ofEachFormat('latin', /not UTF-8/, (text) => Buffer.from(text, 'latin1')),
  ...ofEachFormat('huge', /limit of 16 MB/, (text) => text.padEnd(LIMITS.fileBytes + 1)),
  { name: 'package.json', content: '{"name": "game", "version": "1.0.0"}', says: /not a Tickwood/ },
  { name: 'list.json', content: '[1, 2]', says: /not a Tickwood/ },
];

export const CUT_SHORT = ofEachFormat('cut', /closed|quote|ends/, (text) =>
  text.slice(0, text.indexOf('Café')),
);

const doubling = (name: string, content: string) => ({ name, content, says: /60,000 nodes/ });
const nameOf = (level: number) => (level === 0 ? 'Root' : `T${level}`);

/** 40 trees that each use the next twice. They open, to be mended, and cannot run. */
export const DOUBLING: readonly BadFile[] = [
  doubling(
    'twice.tickwood.json',
    json(
      [
        ...FORTY.map((at) => {
          const use = jsonUse(nameOf(at + 1));
          return jsonTree(nameOf(at), `{"type": "sequence", "children": [${use}, ${use}]}`);
        }),
        jsonTree('T40', '{"type": "fail"}'),
      ].join(),
    ),
  ),
  doubling(
    'twice.BT.txt',
    `${FORTY.map((at) => `tree "${nameOf(at)}"\n\tsequence\n${`\t\ttree "T${at + 1}"\n`.repeat(2)}`).join('')}tree "T40"\n\tA`,
  ),
  doubling(
    'twice.xml',
    [
      '<root BTCPP_format="4" main_tree_to_execute="Root">',
      ...FORTY.map((at) =>
        xmlTree(nameOf(at), `<Sequence>${`<SubTree ID="T${at + 1}"/>`.repeat(2)}</Sequence>`),
      ),
      xmlTree('T40', '<A/>'),
      '</root>',
    ].join(''),
  ),
];

/** The same in scenes, which hold a tree each. */
export const DOUBLING_SCENES = Object.fromEntries([
  ...FORTY.map((at) => {
    const resource = `[ext_resource type="PackedScene" path="res://T${at + 1}.tscn" id="next"]\n`;
    const parent = at === 0 ? 'Both' : '.';
    const uses = ['A', 'B'].map(
      (name) => `[node name="${name}" parent="${parent}" instance=ExtResource("next")]\n`,
    );
    const head =
      at === 0
        ? scene('Root', sceneNode('Both', '.', '1'), resource)
        : SCENE_HEAD + resource + sceneNode(`T${at}`, undefined, '1');
    return [`${nameOf(at)}.tscn`, head + uses.join('')];
  }),
  ['T40.tscn', SCENE_HEAD + sceneNode('T40', undefined, '2')],
]) as Record<string, string>;

export const AWKWARD_NAMES = ['<script>', '__proto__', 'a"b', '巡回'];
