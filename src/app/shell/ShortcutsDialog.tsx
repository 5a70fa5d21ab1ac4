import type { ReactElement } from 'react';
import { useProject } from '../common/hooks.ts';
import { closeDialog } from '../session/overlays.ts';
import { Dialog } from '../ui/Dialog.tsx';
import { describeShortcut, turnArrows } from '../ui/shortcuts.ts';
import { commandGroups } from './registry.ts';

const POINTER: readonly (readonly [string, string])[] = [
  ['Pan', 'Drag or scroll'],
  ['Zoom', 'Mod+Scroll'],
  ['Box select', 'Shift+Drag'],
  ['Add to selection', 'Shift+Click'],
  ['Rename, open or add', 'Double click'],
];

function Sheet({
  title,
  rows,
}: {
  title: string;
  rows: readonly (readonly [string, ...string[]])[];
}): ReactElement {
  return (
    <section>
      <h3>{title}</h3>
      <ul>
        {rows.map(([name, ...keys]) => (
          <li key={name}>
            {name.replace('…', '')}
            <span>
              {keys.map((key) => (
                <kbd key={key}>{describeShortcut(key)}</kbd>
              ))}
            </span>
          </li>
        ))}
      </ul>
    </section>
  );
}

export function ShortcutsDialog(): ReactElement {
  const isTurned = useProject().layout.direction === 'down';
  const shown = (keys: readonly string[]): string[] =>
    keys.slice(0, keys[0]!.length > 8 ? 1 : 2).map((key) => (isTurned ? turnArrows(key) : key));
  return (
    <Dialog onClose={closeDialog} title="Keyboard shortcuts" width={940}>
      <div className="shortcut-sheet" tabIndex={0} role="group" aria-label="Shortcuts">
        {commandGroups().map(({ title, commands }) => (
          <Sheet
            key={title}
            title={title}
            rows={commands.flatMap((command) =>
              command.keys ? [[command.title, ...shown(command.keys)] as const] : [],
            )}
          />
        ))}
        <Sheet title="Pointer" rows={POINTER} />
      </div>
    </Dialog>
  );
}
