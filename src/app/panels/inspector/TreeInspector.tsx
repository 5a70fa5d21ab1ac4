import type { ReactElement } from 'react';
import { renameTree, setEntry } from '../../../model/edits/naming.ts';
import { plural } from '../../../model/limits.ts';
import { entryTree, nodesOf } from '../../../model/lookup.ts';
import type { Tree } from '../../../model/project.ts';
import { edit, editOrThrow, useDialect, useProject } from '../../state/editor.ts';
import { Icon } from '../../ui/Icon.tsx';
import { Row, Section } from '../../ui/Section.tsx';
import { TextField } from '../../ui/TextField.tsx';
import { InspectorHeader } from './InspectorHeader.tsx';

const LEGEND = [
  ['running', 'Running'],
  ['succeeded', 'Succeeded'],
  ['failed', 'Failed'],
  ['idle', 'Idle'],
  ['halted', 'Halted while it was running'],
] as const;

export function TreeInspector({ tree }: { tree: Tree }): ReactElement {
  const dialect = useDialect();
  const isEntry = entryTree(useProject(), dialect) === tree;
  const description = `${plural(nodesOf(tree).size, 'node')}.${isEntry ? ' The run starts here.' : ''} Select a node to edit it.`;
  return (
    <>
      <InspectorHeader
        id={tree.id}
        icon={isEntry ? 'entry' : 'reference'}
        title="Tree"
        description={description}
      />
      <div className="section">
        <Row caption="Name">
          <TextField
            label="Tree name"
            value={tree.name}
            onCommit={(text) => editOrThrow((project) => renameTree(project, dialect, tree.id, text))}
          />
        </Row>
        {!isEntry && (
          <button
            type="button"
            className="button"
            onClick={() => edit((project) => setEntry(project, dialect, tree.name))}
          >
            <Icon name="entry" size={14} />
            Start the run here
          </button>
        )}
      </div>
      <Section title="Colours">
        <ul className="legend">
          {LEGEND.map(([status, text]) => (
            <li key={status}>
              <span className={`swatch ${status}`}>
                <Icon name={status} size={12} />
              </span>
              {text}
            </li>
          ))}
        </ul>
        <p className="muted">
          A paler colour is from an earlier tick. Click a node’s left margin to set a breakpoint.
        </p>
      </Section>
    </>
  );
}
