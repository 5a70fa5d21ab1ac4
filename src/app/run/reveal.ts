import { type Instance, pathTo } from '../../engine/outline.ts';
import { locate } from '../../model/lookup.ts';
import { nodeOnStage } from '../../simulation/stage.ts';
import { currentScene } from '../state/current-scene.ts';
import { currentProject, openTree } from '../state/editor.ts';
import { revealItem, unfoldAround } from '../state/navigation.ts';
import { sceneKeyOf } from './marks.ts';
import { publishRun, useRun } from './run-store.ts';

/** Shows one use of a node, opening its tree by way of the references that lead to it if need be. */
export function revealInstance(instance: Instance): void {
  if (!locate(currentProject(), instance.node.id)) return;
  const above = pathTo(instance).slice(0, -1);
  unfoldAround(above.map(({ node }) => node.id));
  const isShown = (): boolean => currentScene().byKey.has(sceneKeyOf(instance)!);
  if (!isShown()) {
    const via = above.filter(({ type }) => type.role === 'reference').map(({ node }) => node.id);
    openTree(instance.tree.id, via);
  }
  revealItem(currentScene().byKey.get(sceneKeyOf(instance)!));
}

export function revealCursor(): void {
  const playhead = useRun.getState().session?.playhead;
  const node = playhead?.node;
  const found = playhead && node !== undefined ? nodeOnStage(playhead.frame.stage, node) : undefined;
  if (!found) return;
  publishRun({ agent: playhead!.frame.stage.cast[found.agent]!.id });
  revealInstance(found.instance);
}
