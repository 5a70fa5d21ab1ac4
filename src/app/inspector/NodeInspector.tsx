import type { ReactElement } from 'react';
import { setLabel, setNodeTask } from '../../model/edits/naming.ts';
import { createReference } from '../../model/edits/structure.ts';
import { setNodeFields } from '../../model/edits/update.ts';
import { type Located, treeNamed } from '../../model/lookup.ts';
import { isUsersOwn, nameOf } from '../../model/node-type.ts';
import type { TreeNode } from '../../model/project.ts';
import { standInOf } from '../../model/stand-ins.ts';
import { simulatedTaskOf } from '../../model/tasks.ts';
import { CommandButton } from '../common/CommandButton.tsx';
import { useDialect, useProject } from '../common/hooks.ts';
import { RUN } from '../debugging/run-commands.ts';
import { ARRANGE } from '../editing/arrange-commands.ts';
import { EDIT } from '../editing/edit-commands.ts';
import { NAVIGATE } from '../editing/navigate-commands.ts';
import { tourTreeOf } from '../examples/catalogue.ts';
import { openExample } from '../examples/open-example.ts';
import { edit, editOrThrow } from '../session/editor.ts';
import { inspect } from '../session/inspected.ts';
import { IconButton } from '../ui/Button.tsx';
import { Empty, Row, Section } from '../ui/Section.tsx';
import { Select } from '../ui/Select.tsx';
import { TextField } from '../ui/TextField.tsx';
import { ActsLike } from './ActsLike.tsx';
import { Arguments } from './Arguments.tsx';
import { Behaviour } from './Behaviour.tsx';
import { ChildArguments } from './ChildArguments.tsx';
import { Explanation } from './Explanation.tsx';
import { InspectorHeader } from './InspectorHeader.tsx';
import { Ports } from './Ports.tsx';
import { wordsFor } from './words.ts';

function TreeChoice({ located: { node, tree } }: { located: Located }): ReactElement {
  const others = useProject().trees.filter((other) => other !== tree);
  const names = new Set([node.name ?? '', ...others.map(({ name }) => name)]);
  return (
    <Row caption="Tree">
      <Select
        label="Tree to run"
        value={node.name ?? ''}
        options={[...names].map((name) => [name, name])}
        onChange={(name) =>
          edit((project, dialect) =>
            setNodeFields(project, node.id, {
              name,
              args: createReference(dialect, treeNamed(project, name) ?? { name }).args,
            }),
          )
        }
      />
      <CommandButton command={NAVIGATE.open} />
    </Row>
  );
}

function NodeText({
  node,
  field,
  label,
  placeholder,
}: {
  node: TreeNode;
  field: 'label' | 'comment';
  label: string;
  placeholder?: string;
}): ReactElement {
  return (
    <Row caption={label}>
      <TextField
        live
        multiline={field === 'comment'}
        label={label}
        value={node[field] ?? ''}
        placeholder={placeholder}
        onCommit={(text) =>
          editOrThrow(
            (project) =>
              field === 'label'
                ? setLabel(project, node.id, text || undefined)
                : setNodeFields(project, node.id, { comment: text || undefined }),
            {
              gesture: field,
            },
          )
        }
      />
    </Row>
  );
}

export function NodeInspector({ located }: { located: Located }): ReactElement {
  const dialect = useDialect();
  const { node } = located;
  const project = useProject();
  const standIn = standInOf(project, dialect, node);
  const stub = standIn?.needs === 'stub' && standIn.task;
  const declared = project.tasks.find(
    ({ name }) => name === node.name && isUsersOwn(dialect.nodeTypes.get(node.type)),
  );
  const task = simulatedTaskOf(project, dialect, node);
  const type = dialect.nodeTypes.get(node.type);
  const words = wordsFor(type);
  const tour = type && tourTreeOf(type);
  return (
    <>
      <Explanation />
      <InspectorHeader
        id={node.id}
        icon={type?.icon ?? type?.role ?? 'unknown'}
        title={type?.title ?? node.type}
        description={declared?.description ?? type?.description}
        topic={type && { node: type.type }}
        onTour={tour === undefined ? undefined : () => void openExample('node-tour', tour)}
      >
        <CommandButton command={RUN.breakpoint} />
        <CommandButton command={ARRANGE.change} />
        <CommandButton command={ARRANGE.disable} />
        <CommandButton command={EDIT.delete} />
      </InspectorHeader>
      <div className="section">
        {isUsersOwn(type) && (
          <Row caption={words.task}>
            <TextField
              label={`${words.task} name`}
              value={node.name ?? ''}
              onCommit={(text) => editOrThrow((project) => setNodeTask(project, dialect, node.id, text))}
            />
            <IconButton
              icon="chevronRight"
              label={`Edit the ${words.task.toLowerCase()} and find its uses`}
              onClick={() => inspect({ kind: 'task', name: node.name ?? '' })}
            />
          </Row>
        )}
        {type?.role === 'reference' && <TreeChoice located={located} />}
        <NodeText node={node} field="label" label={words.label} placeholder={nameOf(node, dialect)} />
        <NodeText node={node} field="comment" label="Comment" />
      </div>
      {standIn?.needs === 'actsLike' && standIn.task && <ActsLike name={standIn.task} />}
      {type && <Arguments node={node} type={type} />}
      {type?.rest?.perChild && <ChildArguments node={node} type={type} />}
      <Ports node={node} />
      {standIn?.note && (
        <Section title="Not simulated">
          <Empty>{standIn.note}</Empty>
        </Section>
      )}
      {task && <Behaviour task={task} node={node.id} />}
      {stub && project.behaviours.some(({ task }) => task === stub) && <Behaviour task={stub} />}
    </>
  );
}
