import { expect, test } from 'vitest';
import { ARGUMENT_KINDS } from '../../model/argument.ts';
import type { NodeType, Parameter } from '../../model/node-type.ts';
import { coreNodes } from './node-set.ts';

const kindsOf = ({ kinds }: Parameter) => ARGUMENT_KINDS.filter((kind) => kinds.includes(kind));

function line({ type, title, children, parameters, rest }: NodeType) {
  const signature = {
    title: children.max === 0 ? title : undefined,
    children: children.max === Infinity ? -1 : children.max || undefined,
    parameters: parameters.length > 0 ? parameters.map(kindsOf) : undefined,
    optional: parameters.filter(({ whenAbsent }) => whenAbsent).length || undefined,
    rest: rest && kindsOf(rest),
    per_child: rest?.perChild,
    may_lack: Number.isFinite(rest?.mayLack) ? rest?.mayLack : undefined,
  };
  return `\t"${type}": ${JSON.stringify(signature).replaceAll(/[:,]/g, '$& ')},\n`;
}

test('the Godot add-on takes the children and arguments that the node types do', async () => {
  await expect(`extends RefCounted
## Generated from the core node types by \`npm run generate\`.

## As a count of children: one or more.
const MANY := -1

## By type name. A type has no \`children\`, \`parameters\` or further arguments (\`rest\`) unless it says so.
## A parameter is the kinds of argument that it takes, and the last \`optional\` ones may be left out.
## With \`per_child\`, each further argument goes with a child, and the last \`may_lack\` children may go without.
## A leaf has the \`title\` that the editor shows.
const BY_TYPE := {
${[...coreNodes.nodeTypes.values()].map(line).join('')}}
`).toMatchFileSnapshot('../../../godot/addons/tickwood/nodes/signatures.gd');
});
