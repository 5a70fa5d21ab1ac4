import { MANIFESTS } from '../../dialects/index.ts';
import { loadDialectsFor, loadedDialects } from '../../dialects/loader.ts';
import { withOriginals } from '../../files/originals.ts';
import {
  branchesToPaste,
  clipBranches,
  clipLoose,
  clipScript,
  notesToPaste,
  pasteBranches,
  withOwnKeysKept,
} from '../../model/edits/clipping.ts';
import { referredNames, withPastedTrees } from '../../model/edits/pasted-trees.ts';
import { copyTree } from '../../model/edits/trees.ts';
import { createReference } from '../../model/edits/structure.ts';
import { freshId } from '../../model/ids.ts';
import { looksLikeJson, readProjectJson } from '../../model/json/read.ts';
import { writeProjectJson } from '../../model/json/write.ts';
import { treeKeys } from '../../model/key-types.ts';
import { treeNamed } from '../../model/lookup.ts';
import { InputError, describeError } from '../../model/problem.ts';
import type { Project, Tree } from '../../model/project.ts';
import type { TextFile } from '../../model/text-file.ts';
import { currentScene } from '../session/current-scene.ts';
import { currentDialect, currentProject, edit, editorStore } from '../session/editor.ts';
import { revealItem, sceneItemOf, showAfresh } from '../session/navigation.ts';
import { notify } from '../session/notices.ts';
import { projectStore } from '../session/project-store.ts';
import { boundsOf } from '../session/scene/geometry.ts';
import { branchItems } from '../session/scene/scene.ts';
import { naturalPlacement } from './adding.ts';
import { branchesOfOutline, inSequence } from './outline-nodes.ts';
import { readOutline } from './outline-text.ts';

/** What was last copied out of this project. */
const copiedStore = projectStore<{ text?: string }>(() => ({}));

export function selectionAsText(): string {
  const [{ document, selection }, dialect] = [editorStore.getState(), currentDialect()];
  const text = writeProjectJson(
    clipBranches(withOriginals(document, dialect, selection), dialect, selection),
  );
  copiedStore.setState({ text });
  return text;
}

/** Nodes that were copied in this project go on referring to its trees, even if those have been edited since. */
function readClipping(file: TextFile): Project {
  const clipping = readProjectJson(file, loadedDialects());
  if (file.text.replaceAll('\r', '') !== copiedStore.getState().text) return clipping;
  const trees = clipping.trees.filter(
    ({ name }, position) => position === 0 || !treeNamed(currentProject(), name),
  );
  return { ...clipping, trees };
}

function pasteAsTrees(definitions: readonly Tree[]): void {
  const trees = definitions.map(copyTree);
  edit((project, dialect) => withPastedTrees(project, dialect, trees, []).project, {
    view: { tree: trees[0]!.id, via: [] },
    select: [],
  });
}

function pasteAsBranches(clipping: Project): void {
  const [branches, notes] = [branchesToPaste(clipping), notesToPaste(clipping)];
  if (branches.length + notes.length === 0) return notify('refusal', 'The clipboard holds no nodes.');
  const placement = naturalPlacement(branches.length);
  const select = [...notes, ...branches].map(({ id }) => id);
  const { view, packings } = editorStore.getState();
  if (
    !edit((project, dialect) => pasteBranches(project, dialect, clipping, branches, placement, notes), {
      select,
      packing: placement.kind === 'root' ? packings.get(view.tree) : undefined,
    })
  )
    return;
  const first = sceneItemOf(branches[0]?.id);
  if (!first) return revealItem(currentScene().notes.find(({ note }) => note.id === select[0]));
  // A whole tree is packed as if it had been opened.
  if (first.parent && !first.parent.node) return showAfresh();
  revealItem(boundsOf(branchItems(first)));
  revealItem(first);
}

/**
 * A definition becomes a tree if its name is free or another definition refers to it.
 * Otherwise its nodes go to the selection, so that none is dropped, or a reference does if they need its own keys.
 */
function pasteScript(clipping: Project): void {
  const referred = referredNames(
    clipping.trees.flatMap(({ root }) => root ?? []),
    currentDialect(),
  );
  const free = clipping.trees.filter(({ name }) => name !== '' && !treeNamed(currentProject(), name));
  const scoped = clipping.trees.filter(
    (tree) => treeKeys(tree).size > 0 && !free.includes(tree) && !referred.has(tree.name),
  );
  const added = [
    ...new Set([...free, ...scoped, ...clipping.trees.filter(({ name }) => referred.has(name))]),
  ];
  const loose = clipping.trees
    .filter((tree) => !added.includes(tree))
    .flatMap((tree) => tree.root ?? tree.loose)
    .concat(scoped.map((tree) => createReference(currentDialect(), tree)));
  if (loose.length === 0 && free.length > 0) pasteAsTrees(added);
  else pasteAsBranches({ ...clipping, trees: [{ id: freshId(), name: '', root: null, loose }, ...added] });
}

function pasteOutline(text: string): void {
  // Another dialect's file is indented too.
  const isScript = MANIFESTS.some(({ formats }) =>
    formats.some(({ claim }) => claim({ name: '', text }) === 'sure'),
  );
  const items = isScript ? undefined : readOutline(text);
  if (!items)
    throw new InputError(
      'unknown-format',
      'The clipboard holds no copied nodes, outline or script of this dialect.',
    );
  const branches = branchesOfOutline(currentProject(), items);
  const wouldScatter = branches.length > 1 && naturalPlacement(branches.length).kind === 'loose';
  pasteAsBranches(
    clipLoose(wouldScatter ? [inSequence(branches, currentDialect())] : branches, currentDialect()),
  );
}

/** Takes copied nodes, a project's JSON, script text or an outline. */
export async function pasteText(text: string): Promise<void> {
  const file = { name: 'The clipboard', text };
  if (looksLikeJson(text)) await loadDialectsFor([file]);
  try {
    if (looksLikeJson(text)) return pasteAsBranches(withOwnKeysKept(readClipping(file), currentDialect()));
    const script = clipScript(file, currentDialect());
    if (script) pasteScript(script);
    else pasteOutline(text);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    notify('refusal', `That cannot be pasted as nodes. ${describeError(error)}`);
  }
}
