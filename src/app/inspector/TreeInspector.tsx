import type { ReactElement } from 'react';
import { INT_RANGE } from '../../model/argument.ts';
import { renameTree } from '../../model/edits/naming.ts';
import { referencesTo } from '../../model/edits/trees.ts';
import { plural } from '../../model/limits.ts';
import { entryTree, isEntryGuessed, nodesOf } from '../../model/lookup.ts';
import type { Tree } from '../../model/project.ts';
import { useIsAvailable } from '../common/command.ts';
import { CommandButton } from '../common/CommandButton.tsx';
import { useDialect, useProject, useRun } from '../common/hooks.ts';
import { TREE } from '../editing/tree-commands.ts';
import { FILE } from '../files/commands.ts';
import { HELP } from '../help/commands.ts';
import { useIsUnused } from '../lists/unused-trees.ts';
import { editOrThrow } from '../session/editor.ts';
import { isBlank } from '../session/problems.ts';
import { runStore } from '../session/run/run-store.ts';
import { NumberField } from '../ui/NumberField.tsx';
import { Row } from '../ui/Section.tsx';
import { TextField } from '../ui/TextField.tsx';
import { WORLD } from '../world/commands.ts';
import { DialectSettings } from './DialectSettings.tsx';
import { InspectorHeader } from './InspectorHeader.tsx';
import { TreeKeys } from './TreeKeys.tsx';
import { Uses } from './Uses.tsx';

function GettingStarted(): ReactElement {
  return (
    <div className="section actions">
      {[HELP.tutorial, WORLD.examples, FILE.open].map((command) => (
        <CommandButton key={command.title} command={command} labelled />
      ))}
    </div>
  );
}

export function TreeInspector({ tree }: { tree: Tree }): ReactElement {
  const dialect = useDialect();
  const seed = useRun((run) => run.seed);
  const project = useProject();
  const canRename = useIsAvailable(TREE.rename);
  const isEntry = entryTree(project, dialect) === tree;
  const start = isEntryGuessed(project, dialect)
    ? ' No entry is named, so the run starts here.'
    : ' The run starts here.';
  const isUnused = useIsUnused(tree);
  const use = isEntry ? start : isUnused ? ' Nothing runs it.' : '';
  const description = tree.root
    ? `${plural(nodesOf(tree).size, 'node')}.${use} Select a node to edit it.`
    : 'Start with a node that decides what runs, such as a Sequence, and put your tasks under it.';
  const characters =
    project.world?.characters.filter((one) => one.tree === tree.name).map(({ name }) => name) ?? [];
  return (
    <>
      <InspectorHeader
        id={tree.id}
        icon={isEntry ? 'entry' : 'reference'}
        title="Tree"
        description={description}
      >
        <CommandButton command={TREE.duplicate} />
        <CommandButton command={TREE.delete} />
      </InspectorHeader>
      {isBlank(project) && <GettingStarted />}
      <div className="section">
        <Row caption="Name">
          {canRename ? (
            <TextField
              label="Tree name"
              value={tree.name}
              onCommit={(text) => editOrThrow((current) => renameTree(current, dialect, tree.id, text))}
            />
          ) : (
            <input
              readOnly
              className="input"
              aria-label="Tree name"
              title="It is named after its file."
              value={tree.name}
            />
          )}
        </Row>
        {!isEntry && <CommandButton command={TREE.entry} labelled className="outlined" />}
      </div>
      {dialect.runsJson && !isBlank(project) && <TreeKeys tree={tree} />}
      {!isEntry && (
        <Uses
          title="Run by"
          uses={referencesTo(project, dialect, tree.name)}
          none={
            characters.length > 0
              ? `In the world: ${characters.join(', ')}.`
              : 'No tree runs this one. Drag it from the palette into another.'
          }
        />
      )}
      <div className="section">
        <Row caption="Seed">
          <NumberField
            whole
            label="Seed of the next run"
            value={seed}
            min={0}
            max={INT_RANGE.max}
            onCommit={(next) => runStore.setState({ seed: next })}
          />
        </Row>
      </div>
      <DialectSettings />
    </>
  );
}
