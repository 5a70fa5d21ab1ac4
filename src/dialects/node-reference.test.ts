import { expect, it } from 'vitest';
import { KIND_LABELS } from '../model/argument.ts';
import type { Dialect } from '../model/dialect.ts';
import { createNode } from '../model/edits/structure.ts';
import type { NodeType, Parameter } from '../model/node-type.ts';
import { createProject } from '../model/project.ts';
import { DIALECTS } from './testing/all.ts';

const cell = (text: string) => text.replaceAll('|', '\\|').replaceAll('<', '&lt;');

function describeParameter({ name, kinds, units, whenAbsent }: Parameter) {
  const values = [
    ...new Set(kinds.filter((kind) => kind !== 'key').map((kind) => units?.[kind] ?? KIND_LABELS[kind])),
  ];
  return `${name} (${[values.length > 3 ? 'any value' : values.join(' or '), whenAbsent && `else ${whenAbsent}`].filter(Boolean).join(', ')})`;
}

function describeInputs(dialect: Dialect, type: NodeType) {
  const ports =
    dialect.portsOf?.(createProject('', dialect.id, []), createNode(type)).filter(({ group }) => !group) ??
    [];
  return [
    ...type.parameters.map(describeParameter),
    ...(type.rest ? [`${describeParameter(type.rest)}…`] : []),
    ...ports.map((port) => `\`${port.name}\`${port.default ? ` = ${port.default}` : ''}`),
  ].join(', ');
}

function row(dialect: Dialect, type: NodeType) {
  const { min, max } = type.children;
  const children = max === 0 ? '' : min === max ? `${min}` : max === Infinity ? `${min}+` : `${min}–${max}`;
  const title = [type.title, ...(type.aliases?.map((alias) => `(${alias})`) ?? [])].join(' ');
  const standIn = type.standIn?.(createProject('', dialect.id, []), dialect, createNode(type));
  const description = [type.description, standIn?.note].filter(Boolean).join(' ');
  return `| ${[title, `\`${type.type}\``, children, describeInputs(dialect, type), description].map(cell).join(' | ')} |`;
}

function section(dialect: Dialect) {
  const types = [...dialect.nodeTypes.values()];
  const groups = [...new Set(types.map(({ group }) => group))].flatMap((group) => [
    `### ${group}`,
    [
      '| Node | `type` | Children | Takes | Does |',
      '| --- | --- | --- | --- | --- |',
      ...types.filter((type) => type.group === group).map((type) => row(dialect, type)),
    ].join('\n'),
  ]);
  return [`## ${dialect.title}`, dialect.about, ...groups];
}

it('docs/nodes.md says what the node types say', async () => {
  const opening =
    'Generated from the node types by `npm run generate`. In the core dialect, most arguments can also be a `$key`, read from the blackboard at each call.';
  await expect(`${['# Nodes', opening, ...DIALECTS.flatMap(section)].join('\n\n')}\n`).toMatchFileSnapshot(
    '../../docs/nodes.md',
  );
});
