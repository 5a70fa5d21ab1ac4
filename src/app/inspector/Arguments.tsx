import type { ReactElement } from 'react';
import type { Argument } from '../../model/argument.ts';
import { setNodeFields } from '../../model/edits/update.ts';
import { treeNamed } from '../../model/lookup.ts';
import type { NodeType, Parameter } from '../../model/node-type.ts';
import type { TreeNode } from '../../model/project.ts';
import { startingArgument } from '../../model/tasks.ts';
import { signatureOfTree } from '../../model/validate-node.ts';
import { signatureOf } from '../../simulation/behaviours.ts';
import { useProject } from '../common/hooks.ts';
import { focusAddedParameter } from '../editing/parameter-focus.ts';
import { edit } from '../session/editor.ts';
import { IconButton } from '../ui/Button.tsx';
import { Empty, Row, Section } from '../ui/Section.tsx';
import { ArgumentField } from './ArgumentField.tsx';

const SURPLUS: Parameter = { name: 'surplus', kinds: [], initial: '' };

/** The node's arguments, but for those that belong to its children. */
export function Arguments({ node, type }: { node: TreeNode; type: NodeType }): ReactElement | null {
  const project = useProject();
  const declared = type.role === 'task' && node.name ? signatureOf(project, node.name) : undefined;
  const isReference = type.role === 'reference';
  const target = isReference ? treeNamed(project, node.name) : undefined;
  const { parameters, rest } = target ? signatureOfTree(target) : type;
  const count = rest?.perChild ? parameters.length : Math.max(node.args.length, parameters.length);
  const canAdd = rest && !rest.perChild && !isReference;
  if (count === 0 && !canAdd) return null;

  const parameterOf = (position: number): Parameter => parameters[position] ?? rest ?? SURPLUS;
  const setArgs = (args: readonly Argument[], gesture?: string): void =>
    void edit((current) => setNodeFields(current, node.id, { args }), { gesture });

  function change(position: number, argument: Argument | undefined, typing: boolean): void {
    const length = Math.max(node.args.length, position + 1);
    const filled = Array.from({ length }, (_, at) => node.args[at] ?? parameterOf(at).initial);
    // Only the last argument can be left out. An earlier one takes its default.
    const isLeftOut = argument === undefined && position === length - 1;
    setArgs(
      isLeftOut
        ? node.args.slice(0, position)
        : filled.with(position, argument ?? parameterOf(position).initial),
      typing ? `argument ${position}` : undefined,
    );
  }

  const captionOf = (position: number): string =>
    parameters[position]?.name ?? declared?.parameters[position]?.name ?? `argument ${position + 1}`;
  /** A list of true and false has no empty state in which to show a default. */
  const shownAt = (position: number): Argument | undefined => {
    const usual = target?.parameters?.[position]?.default;
    return node.args[position] ?? (typeof usual === 'boolean' ? usual : undefined);
  };

  const next = declared?.parameters[count];
  const add = canAdd && (
    <IconButton
      icon="plus"
      label="Add argument"
      onClick={() =>
        focusAddedParameter(() => setArgs([...node.args, next ? startingArgument(next) : rest.initial]))
      }
    />
  );
  return (
    <Section title="Parameters" action={add} className="arguments">
      {count === 0 && <Empty>This call passes no arguments.</Empty>}
      {Array.from({ length: count }, (_, position) => (
        <Row key={`${position} of ${parameters.length ? '' : count}`} caption={captionOf(position)}>
          <ArgumentField
            label={captionOf(position)}
            parameter={parameterOf(position)}
            argument={shownAt(position)}
            onChange={(argument, typing) => change(position, argument, typing)}
          />
          {position >= parameters.length && (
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
