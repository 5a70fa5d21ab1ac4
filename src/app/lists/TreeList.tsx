import type { KeyboardEvent, ReactElement } from 'react';
import { entryTree, nodesOf } from '../../model/lookup.ts';
import type { Tree } from '../../model/project.ts';
import { isAvailable } from '../common/command.ts';
import { CommandButton } from '../common/CommandButton.tsx';
import { CommandMenu } from '../common/CommandMenu.tsx';
import { useDialect, useEditor, useProblems, useProject, useRun } from '../common/hooks.ts';
import { ChangeMark } from '../compare/marks.tsx';
import { treeMenu } from '../editing/menus.ts';
import { TREE } from '../editing/tree-commands.ts';
import { openTree } from '../session/editor.ts';
import { isTreeRunning } from '../session/run/marks.ts';
import { Icon, Sign } from '../ui/Icon.tsx';
import { focusCanvas } from '../ui/keys.ts';
import { oneTabStop } from '../ui/one-tab-stop.ts';
import { Section } from '../ui/Section.tsx';
import { showRow } from '../ui/show-row.ts';
import { Windowed } from '../ui/Windowed.tsx';
import { useIsUnused } from './unused-trees.ts';

function TreeRow({ tree }: { tree: Tree }): ReactElement {
  const project = useProject();
  const isEntry = entryTree(project, useDialect()) === tree;
  const isOpen = useEditor(({ view }) => view.tree === tree.id);
  const isRunning = useRun(() => isTreeRunning(tree.id));
  const isUnused = useIsUnused(tree);
  const problem = useProblems().find((found) => found.tree === tree.id);

  function onKeyDown(event: KeyboardEvent): void {
    const command = { F2: TREE.rename, Delete: TREE.delete }[event.key];
    if (!command || event.repeat) return;
    openTree(tree.id);
    if (isAvailable(command)) command.run();
  }

  return (
    <li>
      <button
        type="button"
        className="list-row"
        ref={isOpen ? showRow : undefined}
        aria-current={isOpen}
        title={isEntry ? `${tree.name}: the run starts here` : tree.name}
        onClick={({ detail }) => {
          openTree(tree.id);
          if (detail > 0) focusCanvas();
        }}
        onContextMenu={() => openTree(tree.id)}
        onKeyDown={onKeyDown}
        onDoubleClick={() => isAvailable(TREE.rename) && TREE.rename.run()}
      >
        <Icon name={isEntry ? 'entry' : 'reference'} size={14} />
        <span className="list-title">{tree.name}</span>
        {isUnused && (
          <span className="tag" title="Nothing runs this tree">
            unused
          </span>
        )}
        <ChangeMark id={tree.id} shows="either" />
        {isRunning && <Sign name="running" size={11} />}
        {problem && <Sign name={problem.severity} size={13} label={`has ${problem.severity}s`} />}
        <span className="list-note">{nodesOf(tree).size}</span>
      </button>
    </li>
  );
}

export function TreeList(): ReactElement {
  const trees = useEditor(({ document }) => document.project.trees);
  const open = useEditor(({ view }) => trees.findIndex(({ id }) => id === view.tree));
  return (
    <div className="tree-list">
      <Section
        title={trees.length > 1 ? `Trees (${trees.length})` : 'Trees'}
        action={<CommandButton command={TREE.new} />}
      >
        <CommandMenu sections={treeMenu}>
          <ul ref={oneTabStop} className="list" data-own-keys>
            <Windowed as="li" items={trees} kept={open}>
              {(run) => run.map((tree) => <TreeRow key={tree.id} tree={tree} />)}
            </Windowed>
          </ul>
        </CommandMenu>
      </Section>
    </div>
  );
}
