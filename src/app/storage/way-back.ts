// The undo history and the run of the project that was left last, for when the user comes back to it.
import type { Document } from '../../files/document.ts';
import { type EditorState, momentOf, useEditor } from '../session/editor.ts';
import { type RunState, publishRun, useRun } from '../session/run/run-store.ts';
import type { StoredDocument } from '../session/saving/record.ts';
import type { WorkingCopy } from './working-copy.ts';

export interface WayBack {
  readonly id: string;
  readonly revision: string | undefined;
  readonly editor: EditorState;
  readonly run: Pick<RunState, 'session' | 'agent' | 'seed'> | undefined;
}

let latest: WayBack | undefined;

/** For the open copy, once it is stored. A game's run cannot wait. */
export function keepWayBack({ id, revisions }: WorkingCopy): void {
  const { session, agent, seed } = useRun.getState();
  const run = session?.remote ? undefined : { session, agent, seed };
  latest = { id, revision: revisions.at(-1), editor: useEditor.getState(), run };
}

export function wayBackTo(id: string): WayBack | undefined {
  return latest?.id === id ? latest : undefined;
}

/** The very document that was left, unless another tab has changed the project since. */
export function documentToResume(
  { record, document }: StoredDocument,
  wayBack: WayBack | undefined,
): Document {
  return wayBack?.revision === record.revision ? wayBack.editor.document : document;
}

/** For when the project is open again. Another tab's change becomes a step that can be undone. */
export function takeWayBack(wayBack: WayBack): void {
  const { editor, run } = wayBack;
  if (latest === wayBack) latest = undefined;
  const isUnchanged = editor.document === useEditor.getState().document;
  useEditor.setState(
    isUnchanged ? { past: editor.past, future: editor.future } : { past: [...editor.past, momentOf(editor)] },
  );
  publishRun(run);
}
