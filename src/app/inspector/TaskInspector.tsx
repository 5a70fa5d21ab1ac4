import type { ReactElement } from 'react';
import { addParameter } from '../../model/edits/declarations.ts';
import { declarationOf, declareTask, removeTask, renameTask } from '../../model/edits/tasks.ts';
import { unlessEmpty } from '../../model/lists.ts';
import { typeWithRole } from '../../model/node-type.ts';
import type { ProjectTask } from '../../model/tasks.ts';
import { behaviourIn } from '../../simulation/behaviours.ts';
import { ROLES, declareRole } from '../autopilot/PilotedTask.tsx';
import { useDialect, usePilotedProject, useProject } from '../common/hooks.ts';
import { edit, editOrThrow } from '../session/editor.ts';
import { followRename } from '../session/inspected.ts';
import { IconButton } from '../ui/Button.tsx';
import { Empty, Row, Section } from '../ui/Section.tsx';
import { Select } from '../ui/Select.tsx';
import { TextField } from '../ui/TextField.tsx';
import { ActsLike } from './ActsLike.tsx';
import { Behaviour } from './Behaviour.tsx';
import { InspectorHeader } from './InspectorHeader.tsx';
import { ParameterEditor } from './ParameterEditor.tsx';
import { TextList } from './TextList.tsx';
import { Uses } from './Uses.tsx';
import { wordsFor } from './words.ts';

/** A task as the whole project knows it. Changing anything here declares it. */
export default function TaskInspector({ task: { name, uses } }: { task: ProjectTask }): ReactElement {
  const dialect = useDialect();
  const { blackboard } = useProject();
  const {
    kind,
    description,
    parameters,
    ports = [],
    writes = [],
  } = declarationOf(useProject(), dialect, name);
  const piloted = behaviourIn(usePilotedProject(), name);
  const words = wordsFor(typeWithRole(dialect, 'task'));
  const noun = words.task.toLowerCase();
  const isLeaf = kind === 'action' || kind === 'condition';
  function rename(text: string): void {
    editOrThrow((project) => renameTask(project, dialect, name, text));
    followRename({ kind: 'task', name: text.trim() });
  }
  const add = (
    <IconButton
      icon="plus"
      label="Add parameter"
      onClick={() => edit((project) => addParameter(project, dialect, { kind: 'task', name }))}
    />
  );
  return (
    <>
      <InspectorHeader
        icon={kind}
        title={name}
        description={`Changes here apply to every use of the ${noun}.`}
      >
        {uses.length === 0 && (
          <IconButton
            icon="trash"
            label={`Delete ${noun}`}
            onClick={() => edit((project) => removeTask(project, dialect, name))}
          />
        )}
      </InspectorHeader>
      <div className="section">
        <Row caption="Name">
          <TextField label={`Name of the ${noun}`} value={name} onCommit={rename} />
        </Row>
        {isLeaf && (
          <Row caption="Kind">
            <Select
              label="Kind"
              value={piloted.kind === 'autopilot' ? piloted.role : kind}
              options={ROLES}
              onChange={(next) => declareRole(name, next)}
            />
          </Row>
        )}
        <Row caption="About">
          <TextField
            live
            multiline
            label="Description"
            value={description ?? ''}
            onCommit={(text) =>
              editOrThrow(
                (project) => declareTask(project, dialect, name, { description: text || undefined }),
                { gesture: 'description' },
              )
            }
          />
        </Row>
      </div>
      {typeWithRole(dialect, 'task').rest && (
        <Section title="Parameters" action={add}>
          {parameters.length === 0 && <Empty>It takes no arguments.</Empty>}
          {parameters.map((parameter, position) => (
            <ParameterEditor
              key={`${position} of ${parameters.length}`}
              callee={{ kind: 'task', name }}
              position={position}
              parameter={parameter}
            />
          ))}
        </Section>
      )}
      {dialect.runsJson && (
        <Section title="Keys that it writes">
          <TextList
            noun="written key"
            placeholder="Add a key that its code sets"
            texts={writes}
            suggestions={blackboard.map(({ key }) => key)}
            onChange={(keys) =>
              editOrThrow((project) =>
                declareTask(project, dialect, name, {
                  writes: unlessEmpty(keys.map((key) => key.replace(/^\$(?=.)/, ''))),
                }),
              )
            }
          />
        </Section>
      )}
      {ports.length > 0 && (
        <Section title={words.ports}>
          {ports.map((port) => (
            <p key={port.name}>
              <strong>{port.name}</strong>{' '}
              <span className="muted">{[port.type, port.description].filter(Boolean).join(': ')}</span>
            </p>
          ))}
        </Section>
      )}
      {isLeaf ? <Behaviour task={name} /> : kind !== 'tree' && <ActsLike name={name} />}
      <Uses title="Uses" uses={uses} none="No tree uses it yet. It is in the palette." />
    </>
  );
}
