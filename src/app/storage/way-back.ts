// The undo history and the run of the project that was left last, for when the user comes back to it.
import { type RunState, publishRun, useRun } from '../run/run-store.ts';
import { type EditorState, useEditor } from '../state/editor.ts';
import type { StoredDocument } from './record.ts';
import type { WorkingCopy } from './working-copy.ts';

export interface WayBack {
  readonly revision: string | undefined;
  readonly editor: Pick<EditorState, 'document' | 'past' | 'future'>;
  readonly run: Pick<RunState, 'session' | 'agent' | 'seed'> | undefined;
}

let latest: WayBack | undefined;

/** For the open copy, once it is stored. A game's run cannot wait. */
export function keepWayBack({ revisions }: WorkingCopy): void {
  const { document, past, future } = useEditor.getState();
  const { session, agent, seed } = useRun.getState();
  const run = session?.remote ? undefined : { session, agent, seed };
  latest = { revision: revisions.at(-1), editor: { document, past, future }, run };
}

/** There is none if another tab has changed the project since. */
export function wayBackTo({ record }: StoredDocument): WayBack | undefined {
  return latest?.revision === record.revision ? latest : undefined;
}

/** Its document must be the open one. */
export function takeWayBack(wayBack: WayBack): void {
  if (latest === wayBack) latest = undefined;
  useEditor.setState(wayBack.editor);
  publishRun(wayBack.run);
}
