import { ViewportPortal } from '@xyflow/react';
import type { ReactElement } from 'react';
import { removeNotes, setNote } from '../../model/edits/notes.ts';
import type { Note } from '../../model/project.ts';
import { useIsSelected, useRenaming } from '../common/hooks.ts';
import { edit, endGesture } from '../session/editor.ts';
import { startRenaming } from '../session/overlays.ts';
import { noteLines } from '../session/scene/build-scene.ts';
import type { SceneNote } from '../session/scene/scene.ts';
import { focusCanvas, isComposing } from '../ui/keys.ts';
import { useDrag } from './drag.ts';

function NoteInput({ note }: { note: Note }): ReactElement {
  const gesture = `note ${note.id}`;
  return (
    <textarea
      ref={(input) => input?.focus({ preventScroll: true })}
      className="nowheel"
      aria-label="Note"
      placeholder="Write a note"
      defaultValue={note.text}
      onChange={({ target }) =>
        edit((project) => setNote(project, { ...note, text: target.value }), { gesture })
      }
      onKeyDown={(event) => event.key === 'Escape' && !isComposing(event.nativeEvent) && focusCanvas()}
      onBlur={() => {
        if (note.text.trim() === '') edit((project) => removeNotes(project, [note.id]), { gesture });
        endGesture();
        startRenaming(undefined);
      }}
    />
  );
}

function NoteCard({ placed: { note, x, y, width, height } }: { placed: SceneNote }): ReactElement {
  const isEditing = useRenaming(({ renaming }) => renaming === note.id);
  const selected = useIsSelected(note.id);
  const by = useDrag(({ drag }) => (drag?.note?.id === note.id ? drag.note.by : undefined));
  const style = { left: x + (by?.x ?? 0), top: y + (by?.y ?? 0), width, height };
  return (
    <div className="note nopan" data-selected={selected ? '' : undefined} style={style}>
      {isEditing ? <NoteInput note={note} /> : noteLines(note.text).join('\n')}
    </div>
  );
}

export function Notes({ notes }: { notes: readonly SceneNote[] }): ReactElement {
  return (
    <ViewportPortal>
      {notes.map((placed) => (
        <NoteCard key={placed.note.id} placed={placed} />
      ))}
    </ViewportPortal>
  );
}
