import { type ReactElement, useEffect, useState } from 'react';
import { ConflictDialog } from './ConflictDialog.tsx';
import { ExportDialog } from './ExportDialog.tsx';
import { openDroppedFolder } from './dropped-folder.ts';
import { FILE_INPUT_ID, openBrowserFiles, openDropped } from './open.ts';

/** Opens files that are dropped anywhere on the page, or chosen in the browser's dialog, and shows the dialogs about files. */
export function FileDrop(): ReactElement {
  const [hovering, setHovering] = useState(false);
  useEffect(() => {
    const listeners = new AbortController();
    const listen = (type: 'dragover' | 'dragleave' | 'drop', act: (event: DragEvent) => void): void => {
      const onEvent = (event: DragEvent): void => {
        if (!event.dataTransfer?.types.includes('Files')) return;
        event.preventDefault();
        event.stopPropagation();
        act(event);
      };
      window.addEventListener(type, onEvent, { signal: listeners.signal, capture: true });
    };
    listen('dragover', () => setHovering(true));
    listen('dragleave', ({ relatedTarget }) => setHovering(relatedTarget !== null));
    listen('drop', ({ dataTransfer }) => {
      setHovering(false);
      if (dataTransfer && !openDroppedFolder(dataTransfer)) openDropped(dataTransfer);
    });
    return () => listeners.abort();
  }, []);
  return (
    <>
      <input
        id={FILE_INPUT_ID}
        type="file"
        multiple
        hidden
        onChange={({ target }) => {
          openBrowserFiles([...(target.files ?? [])]);
          target.value = '';
        }}
      />
      {hovering && <div className="file-drop">Drop to open</div>}
      <ConflictDialog />
      <ExportDialog />
    </>
  );
}
