import type { ReactElement } from 'react';
import type { Argument } from '../../model/argument.ts';
import { setNodeFields } from '../../model/edits/update.ts';
import { impliedWeight } from '../../model/edits/weights.ts';
import { captionsChildren, mentionOf } from '../../model/mention.ts';
import type { NodeType } from '../../model/node-type.ts';
import type { TreeNode } from '../../model/project.ts';
import { instanceKey } from '../../engine/outline.ts';
import { Score } from '../canvas/RunBadges.tsx';
import { useDialect, useEditor, useProject } from '../common/hooks.ts';
import { edit } from '../session/editor.ts';
import { focusedItem } from '../session/navigation.ts';
import { Empty, Section } from '../ui/Section.tsx';
import { ArgumentField } from './ArgumentField.tsx';

/** A row for each child, with the weight, the case or the score that belongs to it. */
export function ChildArguments({ node, type }: { node: TreeNode; type: NodeType }): ReactElement | null {
  const [{ blackboard }, dialect] = [useProject(), useDialect()];
  const via = useEditor(() => focusedItem()?.via);
  const { children } = node;
  const { parameters, rest } = type;
  if (!rest || children.length === 0) return null;
  const own = parameters.map(({ initial }, at) => node.args[at] ?? initial);
  const given = node.args.slice(own.length);
  const implied = captionsChildren(type) ? undefined : impliedWeight(given.slice(0, children.length));
  const last = children.findLastIndex(({ disabled }) => !disabled);
  const canDefault = !!rest.mayLack && last >= 0;
  const hasDefault = canDefault && given.length <= last;
  const unusedCases = blackboard
    .find(({ key }) => key === own[0])
    ?.oneOf?.filter((text) => !given.includes(text));

  const filled = (length: number): Argument[] =>
    Array.from(
      { length },
      (_, at) => given[at] ?? implied ?? unusedCases?.[at - given.length] ?? rest.initial,
    );
  const setGiven = (args: readonly Argument[], gesture?: string): void =>
    void edit((project) => setNodeFields(project, node.id, { args: [...own, ...args] }), { gesture });
  function change(position: number, argument: Argument, typing: boolean): void {
    const length = implied ? children.length : Math.max(given.length, position + 1);
    setGiven(filled(length).with(position, argument), typing ? `child ${position}` : undefined);
  }

  return (
    <Section title={`${rest.name[0]!.toUpperCase()}${rest.name.slice(1)}s`} className="arguments">
      {children.map((child, position) => {
        const caption = `${position + 1}. ${mentionOf(child, dialect)}`;
        return (
          <div key={child.id} className="child-argument">
            <span className="port-name">
              <span className="list-title" title={caption}>
                {caption}
              </span>
              {rest.holds === 'expression' && <Score nodeKey={instanceKey(via, child.id)} />}
            </span>
            {hasDefault && position === last ? (
              <Empty>Runs for any other value.</Empty>
            ) : (
              <div className="row-controls">
                <ArgumentField
                  label={caption}
                  parameter={rest}
                  argument={given[position] ?? implied}
                  suggestions={unusedCases}
                  onChange={(argument = rest.initial, typing) => change(position, argument, typing)}
                />
              </div>
            )}
          </div>
        );
      })}
      {canDefault && (
        <label className="check">
          <input
            type="checkbox"
            checked={hasDefault}
            onChange={() => setGiven(filled(hasDefault ? last + 1 : last))}
          />
          The last child is the default
        </label>
      )}
    </Section>
  );
}
