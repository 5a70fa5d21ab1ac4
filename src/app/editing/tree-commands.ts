import { setEntry } from '../../model/edits/naming.ts';
import { makeLocals, privateKeys } from '../../model/edits/tree-keys.ts';
import {
  addTree,
  duplicateTree,
  extractTree,
  freeTreeName,
  inlineReference,
  referencesTo,
  removeTree,
} from '../../model/edits/trees.ts';
import { freshId } from '../../model/ids.ts';
import { plural } from '../../model/limits.ts';
import { entryTree, isEntryGuessed } from '../../model/lookup.ts';
import { roleOf } from '../../model/node-type.ts';
import type { Id, Project, Tree } from '../../model/project.ts';
import type { Command } from '../common/command.ts';
import { currentScene } from '../session/current-scene.ts';
import { type ProjectEdit, currentDialect, currentProject, edit } from '../session/editor.ts';
import { notify, withdrawNotice } from '../session/notices.ts';
import { startRenaming } from '../session/overlays.ts';
import { areTreesFixed } from '../session/scripts.ts';
import { focusedNode, hasSelectedNode, selectedNodeIds } from '../session/selection.ts';

const LOCALS_OFFER = 'locals';

const treeInView = (): Tree => currentScene().tree!;
const hasTree = (): boolean => !!currentScene().tree;
const hasEditableTree = (): boolean => hasTree() && !areTreesFixed();

/** Makes a tree with a new id, shows it, and offers to name it. */
function createTree(change: (id: Id) => ProjectEdit): void {
  const id = freshId();
  if (edit(change(id), { view: { tree: id, via: [] }, select: [] })) startRenaming(id);
}

function deleteTree(): void {
  const { id, name } = treeInView();
  if (!edit((project) => removeTree(project, id), { select: [] })) return;
  const orphans = referencesTo(currentProject(), currentDialect(), name).length;
  notify(
    'info',
    `Deleted tree "${name}".${orphans > 0 ? ` That leaves ${plural(orphans, 'reference')} to mend.` : ''} Undo brings it back.`,
  );
}

/** The offer has a topic of its own, so that it outlasts the naming of the tree. */
function offerLocals({ id }: Tree): void {
  const keys = privateKeys(currentProject(), currentDialect(), id);
  if (keys.length === 0) return withdrawNotice(LOCALS_OFFER);
  const run = (): void => void edit((project, dialect) => makeLocals(project, dialect, id, keys));
  const text = `Only the new tree uses ${keys.map((key) => `"${key}"`).join(', ')}. A local starts afresh each time that the tree does.`;
  notify(
    'info',
    text,
    { label: keys.length > 1 ? 'Make them locals' : 'Make it a local', run, waits: true },
    LOCALS_OFFER,
  );
}

function extract(): void {
  const id = freshId();
  if (!edit((project, dialect) => extractTree(project, dialect, selectedNodeIds(), id), { select: [id] }))
    return;
  startRenaming(id);
  offerLocals(currentProject().trees.at(-1)!);
}

function isOnReference(): boolean {
  const focused = focusedNode();
  return !!focused && roleOf(focused.node, currentDialect()) === 'reference';
}

const blankTree = (project: Project, id: Id): Tree => ({
  id,
  name: freeTreeName(project, currentDialect(), 'NewTree'),
  root: null,
  loose: [],
});

export const TREE = {
  new: {
    title: 'New tree',
    icon: 'plus',
    isAvailable: () => !areTreesFixed(),
    run: () => createTree((id) => (project, dialect) => addTree(project, dialect, blankTree(project, id))),
  },
  rename: {
    title: 'Rename tree',
    icon: 'pencil',
    isAvailable: hasEditableTree,
    run: () => startRenaming(treeInView().id),
  },
  duplicate: {
    title: 'Duplicate tree',
    icon: 'duplicate',
    isAvailable: hasEditableTree,
    run: () => createTree((id) => (project, dialect) => duplicateTree(project, dialect, treeInView(), id)),
  },
  entry: {
    title: 'Start the run here',
    icon: 'entry',
    isAvailable: () =>
      hasTree() &&
      (isEntryGuessed(currentProject(), currentDialect()) ||
        entryTree(currentProject(), currentDialect()) !== treeInView()),
    run: () => void edit((project, dialect) => setEntry(project, dialect, treeInView().name)),
  },
  delete: {
    title: 'Delete tree',
    icon: 'trash',
    isAvailable: () => currentProject().trees.length > 1 && !areTreesFixed(),
    run: deleteTree,
  },
  extract: {
    title: 'Extract to subtree',
    icon: 'extract',
    keys: ['X'],
    reach: 'selection',
    isAvailable: () => hasSelectedNode() && !areTreesFixed(),
    run: extract,
  },
  inline: {
    title: 'Inline subtree',
    keys: ['I'],
    reach: 'selection',
    isAvailable: isOnReference,
    run: () => void edit((project, dialect) => inlineReference(project, dialect, focusedNode()!.node.id)),
  },
} as const satisfies Record<string, Command>;
