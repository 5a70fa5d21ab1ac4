import type { ReactElement } from 'react';
import type { Argument } from '../../model/argument.ts';
import { setNodeFields } from '../../model/edits/update.ts';
import { impliedWeight } from '../../model/edits/weights.ts';
import { mentionOf } from '../../model/mention.ts';
import type { NodeType, Parameter } from '../../model/node-type.ts';
import type { TreeNode } from '../../model/project.ts';
import { startingArgument } from '../../model/tasks.ts';
import { signatureOf } from '../../simulation/behaviours.ts';
import { useDialect, useEditor } from '../common/hooks.ts';
import { focusAddedParameter } from '../editing/parameter-focus.ts';
import { edit } from '../session/editor.ts';
import { IconButton } from '../ui/Button.tsx';
import { Empty, Row, Section } from '../ui/Section.tsx';
import { ArgumentField } from './ArgumentField.tsx';

const SURPLUS: Parameter = { name: 'surplus', kinds: [], initial: '' };

export function Arguments({ node, type }: { node: TreeNode; type: NodeType }): ReactElement | null {
  const dialect = useDialect();
  const declared = useEditor(({ document }) =>
    type.role === 'task' && node.name ? signatureOf(document.project, node.name) : undefined,
  );
  const { rest } = type;
  const count = rest?.perChild ? node.children.length : Math.max(node.args.length, type.parameters.length);
  if (count === 0 && (!rest || rest.perChild)) return null;

  const parameterOf = (position: number): Parameter => type.parameters[position] ?? rest ?? SURPLUS;
  const implied = rest?.perChild && impliedWeight(node.args.slice(0, count));
  const setArgs = (args: readonly Argument[], gesture?: string): void =>
    void edit((project) => setNodeFields(project, node.id, { args }), { gesture });

  function change(position: number, argument: Argument | undefined, typing: boolean): void {
    const length = implied ? count : Math.max(node.args.length, position + 1);
    const filled = Array.from({ length }, (_, at) => node.args[at] ?? (implied || parameterOf(at).initial));
    setArgs(
      argument === undefined ? node.args.slice(0, position) : filled.with(position, argument),
      typing ? `argument ${position}` : undefined,
    );
  }

  function captionOf(position: number): string {
    if (implied) return `${position + 1}. ${mentionOf(node.children[position]!, dialect)}`;
    return (
      type.parameters[position]?.name ?? declared?.parameters[position]?.name ?? `argument ${position + 1}`
    );
  }

  const next = declared?.parameters[count];
  const add = rest && !implied && (
    <IconButton
      icon="plus"
      label="Add argument"
      onClick={() =>
        focusAddedParameter(() => setArgs([...node.args, next ? startingArgument(next) : rest.initial]))
      }
    />
  );
  return (
    <Section title={implied ? 'Weights' : 'Parameters'} action={add} className="arguments">
      {count === 0 && <Empty>This call passes no arguments.</Empty>}
      {Array.from({ length: count }, (_, position) => (
        <Row
          key={`${position} of ${implied || type.parameters.length ? '' : count}`}
          caption={captionOf(position)}
        >
          <ArgumentField
            label={captionOf(position)}
            parameter={parameterOf(position)}
            argument={node.args[position] ?? implied}
            onChange={(argument, typing) => change(position, argument, typing)}
          />
          {position >= type.parameters.length && !implied && (
            <IconButton
              icon="close"
              label={`Remove ${captionOf(position)}`}
              onClick={() => setArgs(node.args.toSpliced(position, 1))}
            />
          )}
        </Row>
      ))}
    </Section>
  );
}
