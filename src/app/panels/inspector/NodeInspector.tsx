import type { ReactElement } from 'react';
import { setNodeTask } from '../../../model/edits/naming.ts';
import { setNodeFields } from '../../../model/edits/update.ts';
import type { Located } from '../../../model/lookup.ts';
import { nameOf } from '../../../model/node-type.ts';
import type { TreeNode } from '../../../model/project.ts';
import { StubSwitch } from '../../canvas/StubSwitch.tsx';
import { EDIT } from '../../commands/edit.ts';
import { RUN } from '../../commands/run.ts';
import { edit, editOrThrow, useDialect, useProject } from '../../state/editor.ts';
import { CommandButton } from '../../ui/Button.tsx';
import { Empty, Row, Section } from '../../ui/Section.tsx';
import { Select } from '../../ui/Select.tsx';
import { TextField } from '../../ui/TextField.tsx';
import { Arguments } from './Arguments.tsx';
import { InspectorHeader } from './InspectorHeader.tsx';

function TreeChoice({ located: { node, tree } }: { located: Located }): ReactElement {
  const others = useProject().trees.filter((other) => other !== tree);
  const names = new Set([node.name ?? '', ...others.map(({ name }) => name)]);
  return (
    <Row caption="Tree">
      <Select
        label="Tree to run"
        value={node.name ?? ''}
        options={[...names].map((name) => [name, name])}
        onChange={(name) => edit((project) => setNodeFields(project, node.id, { name }))}
      />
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
          editOrThrow((project) => setNodeFields(project, node.id, { [field]: text || undefined }), {
            gesture: field,
          })
        }
      />
    </Row>
  );
}

export function NodeInspector({ located }: { located: Located }): ReactElement {
  const dialect = useDialect();
  const { node } = located;
  const type = dialect.nodeTypes.get(node.type);
  return (
    <>
      <InspectorHeader
        id={node.id}
        icon={type?.icon ?? type?.role ?? 'unknown'}
        title={type?.title ?? node.type}
        description={type?.description}
      >
        <CommandButton command={RUN.breakpoint} />
        <CommandButton command={EDIT.detach} />
        <CommandButton command={EDIT.delete} />
      </InspectorHeader>
      <div className="section">
        {type?.role === 'task' && (
          <Row caption="Task">
            <TextField
              label="Task name"
              value={node.name ?? ''}
              onCommit={(text) => editOrThrow((project) => setNodeTask(project, dialect, node.id, text))}
            />
          </Row>
        )}
        {type?.role === 'reference' && <TreeChoice located={located} />}
        <NodeText node={node} field="label" label="Label" placeholder={nameOf(node, dialect)} />
        <NodeText node={node} field="comment" label="Comment" />
      </div>
      {type && <Arguments node={node} type={type} />}
      {type?.role === 'task' && node.name && (
        <Section title="Stub result">
          <StubSwitch task={node.name} labelled />
          <Empty>Holds for every use of {node.name}, from the present point of the run on.</Empty>
        </Section>
      )}
    </>
  );
}
