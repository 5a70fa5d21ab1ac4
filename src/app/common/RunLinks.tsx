import type { ReactElement } from 'react';
import type { Cursor } from '../../debugger/cursor.ts';
import type { Instance } from '../../engine/outline.ts';
import { formatCount } from '../../model/limits.ts';
import { locate } from '../../model/lookup.ts';
import { mentionOf } from '../../model/mention.ts';
import { seek } from '../session/run/controls.ts';
import { selectInstance } from '../session/run/reveal.ts';
import { runStore } from '../session/run/run-store.ts';
import { useDialect, useProject } from './hooks.ts';

export function NodeLink({ instance }: { instance: Instance }): ReactElement {
  // A label can change without the run taking notice.
  const node = locate(useProject(), instance.node.id)?.node ?? instance.node;
  return (
    <button type="button" className="link" onClick={() => selectInstance(instance)}>
      {mentionOf(node, useDialect())}
    </button>
  );
}

/** A tick that is no longer recorded is named, but leads nowhere. */
export function TickLink({ cursor }: { cursor: Cursor }): ReactElement | string {
  const text = `tick ${formatCount(cursor.tick)}`;
  if (cursor.tick < (runStore.getState().source?.playhead.recording.start.tick ?? 0)) return text;
  return (
    <button
      type="button"
      className="link"
      title="Go to this moment"
      onClick={() => seek(cursor, 'node', 'stay')}
    >
      {text}
    </button>
  );
}
