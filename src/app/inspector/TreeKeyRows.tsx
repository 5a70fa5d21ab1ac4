import type { ReactElement } from 'react';
import { setLocals } from '../../model/edits/declarations.ts';
import type { Tree } from '../../model/project.ts';
import { renameTreeKey } from '../../simulation/renaming/tree-key.ts';
import { edit, editOrThrow } from '../session/editor.ts';
import { formatValue, parseValue } from '../session/value-text.ts';
import { IconButton } from '../ui/Button.tsx';
import { Row } from '../ui/Section.tsx';
import { TextField } from '../ui/TextField.tsx';
import { ParameterEditor } from './ParameterEditor.tsx';

function rename({ id }: Tree, from: string, text: string): void {
  const to = text.trim().replace(/^\$/, '');
  if (to !== from) editOrThrow((project, dialect) => renameTreeKey(project, dialect, id, from, to));
}

export function ParameterRows({ tree }: { tree: Tree }): ReactElement[] {
  const { parameters = [] } = tree;
  return parameters.map((parameter, position) => (
    <ParameterEditor
      key={`${position} of ${parameters.length}`}
      callee={{ kind: 'tree', name: tree.name }}
      position={position}
      parameter={parameter}
      onRename={(text) => rename(tree, parameter.name, text)}
    />
  ));
}

export function LocalRows({ tree }: { tree: Tree }): ReactElement[] {
  const { locals = [] } = tree;
  return locals.map(({ key, value }, position) => (
    <div key={`${position} of ${locals.length}`} className="parameter">
      <Row caption="Name">
        <TextField
          label={`Name of local ${position + 1}`}
          value={key}
          onCommit={(text) => rename(tree, key, text)}
        />
        <IconButton
          icon="close"
          label={`Remove ${key}`}
          onClick={() => edit((project) => setLocals(project, tree, locals.toSpliced(position, 1)))}
        />
      </Row>
      <Row caption="Starts as">
        <TextField
          code
          label={`Start of local ${key}`}
          value={formatValue(value)}
          onCommit={(text) =>
            editOrThrow((project) =>
              setLocals(project, tree, locals.with(position, { key, value: parseValue(text) })),
            )
          }
        />
      </Row>
    </div>
  ));
}
