import { Fragment, type ReactElement } from 'react';
import { formatSeconds, secondsAt } from '../../debugger/changes.ts';
import type { Cursor } from '../../debugger/cursor.ts';
import type { Phrase } from '../../debugger/explain.ts';
import type { Instance } from '../../engine/outline.ts';
import { formatCount } from '../../model/limits.ts';
import { locate } from '../../model/lookup.ts';
import { mentionOf } from '../../model/mention.ts';
import { seek } from '../session/run/controls.ts';
import { selectInstance } from '../session/run/reveal.ts';
import { runStore } from '../session/run/run-store.ts';
import { useDialect, useProject } from './hooks.ts';

export function NodeLink({ instance }: { instance: Instance }): ReactElement {
  // A label can change without the run taking notice. The arguments are those that the node ran with.
  const { label } = locate(useProject(), instance.node.id)?.node ?? instance.node;
  return (
    <button type="button" className="link" onClick={() => selectInstance(instance)}>
      {mentionOf({ ...instance.node, label }, useDialect())}
    </button>
  );
}

/** A tick that is no longer recorded is named, but leads nowhere. */
export function TickLink({ cursor }: { cursor: Cursor }): ReactElement | string {
  const recording = runStore.getState().source?.playhead.recording;
  if (recording?.isTickless && cursor.tick <= recording.start.tick) return 'an earlier time';
  const text = recording?.isTickless
    ? formatSeconds(secondsAt(recording, cursor))
    : `tick ${formatCount(cursor.tick)}`;
  if (cursor.tick < (recording?.start.tick ?? 0)) return text;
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

export function Phrases({ phrases }: { phrases: readonly Phrase[] }): ReactElement[] {
  return phrases.map((phrase, position) => (
    <Fragment key={position}>
      {typeof phrase === 'string' ? (
        phrase
      ) : 'instance' in phrase ? (
        <NodeLink {...phrase} />
      ) : (
        <TickLink {...phrase} />
      )}
    </Fragment>
  ));
}
