import { dialectOf } from '../../dialects/registry.ts';
import type { Document } from '../../model/document.ts';
import { memoByIdentity } from '../../model/memo.ts';
import type { InputError } from '../../model/problem.ts';
import { type Script, draftError, scriptsOf } from '../../model/scripts.ts';
import { currentDialect, useEditor } from './editor.ts';

export function currentScripts(): Script[] {
  return scriptsOf(useEditor.getState().document, currentDialect());
}

/** Why each of the document's drafts cannot be read. */
export const draftErrorsOf = memoByIdentity(({ project, sources }: Document): readonly InputError[] =>
  sources.flatMap((source) => draftError(source, dialectOf(project)) ?? []),
);
