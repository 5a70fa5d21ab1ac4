import { type Instance, pathTo } from '../../../engine/outline.ts';
import { locate } from '../../../model/lookup.ts';
import { nodeInSetup } from '../../../simulation/run-setup.ts';
import { currentScene } from '../current-scene.ts';
import { currentProject, editorStore, openTree, select } from '../editor.ts';
import { fitIfUnseen, revealItem, unfoldAround } from '../navigation.ts';
import { preferencesStore } from '../preferences.ts';
import { activePath, sceneKeyOf, watchedAgent } from './marks.ts';
import { latestName } from './renames.ts';
import { nodeAtCursor, publishRun, runStore } from './run-store.ts';

/** Shows one use of a node, opening its tree by way of the references that lead to it if need be. */
function revealInstance(instance: Instance): void {
  if (!locate(editorStore.getState().pastProject ?? currentProject(), instance.node.id)) return;
  const above = pathTo(instance).slice(0, -1);
  unfoldAround(pathTo(instance).map(({ node }) => node.id));
  const isShown = (): boolean => currentScene().byKey.has(sceneKeyOf(instance)!);
  if (!isShown()) {
    const via = above.filter(({ type }) => type.role === 'reference').map(({ node }) => node.id);
    openTree(instance.tree.id, via);
    fitIfUnseen();
    unfoldAround([instance.node.id]);
  }
  revealItem(currentScene().byKey.get(sceneKeyOf(instance)!));
}

/** Shows the node at the cursor, or at least a tree of the agent that the run has paused for. */
export function revealCursor(): void {
  const run = runStore.getState();
  const [setup, node] = [run.source?.playhead.frame.setup, nodeAtCursor(run)];
  const found = setup && node !== undefined ? nodeInSetup(setup, node) : undefined;
  const member = setup?.agents[found?.agent ?? run.stop?.agent ?? -1];
  if (member) publishRun({ agent: latestName(member.id) });
  if (found) revealInstance(found.instance);
  else if (member && member !== watchedAgent()?.member) revealInstance(member.outline[0]!);
  else followActiveNode();
}

export function selectInstance(instance: Instance): void {
  revealInstance(instance);
  select([instance.node.id], currentScene().byKey.get(sceneKeyOf(instance)!)?.via);
}

let followed: Instance | undefined;

/** Keeps the active node in view as the run moves on, if the user has asked for that. */
export function followActiveNode(): void {
  const active = preferencesStore.getState().follow ? activePath().at(-1) : undefined;
  const isNew = active !== followed;
  followed = active;
  if (active && isNew) revealInstance(active);
}
