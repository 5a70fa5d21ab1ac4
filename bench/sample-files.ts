// One tree, of any size, in each file format. Its tasks are stubs that succeed, so a tick visits every node.
import { core } from '../src/dialects/core/dialect.ts';
import { openFiles } from '../src/files/open.ts';
import { filesToSave } from '../src/files/save.ts';
import type { TextFile } from '../src/model/text-file.ts';

const FAN_OUT = 5;
/** A larger project has more kinds of task too. */
const NODES_A_TASK = 10;

type Write = (kind: 'sequence' | 'task', name: string, children: string[], indent: string) => string;

/** Numbers the nodes level by level, which fills the tree evenly. */
function treeText(nodes: number, write: Write, node = 0, indent = '\t'): string {
  const children = Array.from({ length: FAN_OUT }, (_, position) => node * FAN_OUT + position + 1)
    .filter((child) => child < nodes)
    .map((child) => treeText(nodes, write, child, `${indent}\t`));
  return write(
    children.length > 0 ? 'sequence' : 'task',
    `Task${node % (nodes / NODES_A_TASK)}`,
    children,
    indent,
  );
}

function pandaFile(nodes: number): TextFile {
  const body = treeText(
    nodes,
    (kind, name, children, indent) => `${indent}${kind === 'task' ? name : kind}\n${children.join('')}`,
  );
  return { name: 'sample.BT.txt', text: `tree("Root")\n${body}` };
}

function jsonFile(nodes: number): TextFile {
  const { project } = openFiles([pandaFile(nodes)], [core]).document;
  return filesToSave({ project, sources: [] }, core)[0]!;
}

function xmlFile(nodes: number): TextFile {
  const body = treeText(nodes, (kind, name, children, indent) =>
    kind === 'task'
      ? `${indent}<Action ID="${name}" goal="{goal}"/>\n`
      : `${indent}<Sequence>\n${children.join('')}${indent}</Sequence>\n`,
  );
  const text = `<root BTCPP_format="4">\n<BehaviorTree ID="Main">\n${body}</BehaviorTree>\n</root>\n`;
  return { name: 'sample.xml', text };
}

export function sceneFile(nodes: number): TextFile {
  const scripts = {
    tree: 'addons/beehave/nodes/beehave_tree',
    sequence: 'addons/beehave/nodes/composites/sequence',
    task: 'addons/beehave/nodes/leaves/action',
  };
  const pathOf = (node: number): string =>
    node === 0 ? 'N0' : `${pathOf(Math.floor((node - 1) / FAN_OUT))}/N${node}`;
  const lines = [
    '[gd_scene format=3]',
    ...Object.entries(scripts).map(
      ([id, path]) => `[ext_resource type="Script" path="res://${path}.gd" id="${id}"]`,
    ),
    '[node name="Tree" type="Node"]\nscript = ExtResource("tree")',
    ...Array.from({ length: nodes }, (_, node) => {
      const parent = node === 0 ? '.' : pathOf(Math.floor((node - 1) / FAN_OUT));
      const kind = node * FAN_OUT + 1 < nodes ? 'sequence' : 'task';
      return `[node name="N${node}" type="Node" parent="${parent}"]\nscript = ExtResource("${kind}")`;
    }),
  ];
  return { name: 'sample.tscn', text: lines.join('\n\n') };
}

export const SAMPLES: Record<string, (nodes: number) => TextFile> = {
  JSON: jsonFile,
  Panda: pandaFile,
  XML: xmlFile,
};
