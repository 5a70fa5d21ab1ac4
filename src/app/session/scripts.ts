import { dialectOf } from '../../dialects/loader.ts';
import type { Document } from '../../files/document.ts';
import { hasFixedTrees } from '../../files/first-tree.ts';
import { type Script, draftError, scriptsOf, spansOf } from '../../files/scripts.ts';
import { memoByIdentity } from '../../model/memo.ts';
import type { InputError, Place, Problem } from '../../model/problem.ts';
import { currentDialect, editorStore } from './editor.ts';

export function currentScripts(): Script[] {
  return scriptsOf(editorStore.getState().document, currentDialect());
}

/** Whether the project's trees are in files that fix their number and names, and hold no disabled node. */
export function areTreesFixed(): boolean {
  return editorStore.getState().document.sources.some(hasFixedTrees(currentDialect()));
}

/** Why each of the document's drafts cannot be read. */
export const draftErrorsOf = memoByIdentity(({ project, sources }: Document): readonly InputError[] =>
  sources.flatMap((source) => draftError(source, dialectOf(project)) ?? []),
);

/** The problem's file and line as they are now, if its tree is kept in a script file. */
export function placeOfProblem({ tree, node }: Problem): Place | undefined {
  if (editorStore.getState().document.sources.every(({ scratch }) => scratch)) return undefined;
  const script = currentScripts().find(
    ({ source, trees }) => !source.scratch && trees.some(({ id }) => id === tree),
  );
  const line = script && spansOf(script).get((node ?? tree)!)?.line;
  return line === undefined ? undefined : { file: script!.source.name, line };
}
