import type { DropdownMenu } from 'radix-ui';
import type { ReactElement } from 'react';
import { Icon } from '../ui/Icon.tsx';
import { focusCanvas } from '../ui/keys.ts';
import { describeShortcut } from '../ui/shortcuts.ts';
import { type Command, useIsAvailable } from './command.ts';

let chosen: Command | undefined;

/** A menu's `onCloseAutoFocus`. Commands wait for it, or the closing menu would take the focus that they give. */
export function runChosenCommand(event: Event): void {
  const command = chosen;
  chosen = undefined;
  if (!command) return;
  event.preventDefault();
  focusCanvas();
  command.run();
}

export function CommandLabel({ command: { icon, title, keys } }: { command: Command }): ReactElement {
  return (
    <>
      <span className="menu-icon">{icon && <Icon name={icon} size={14} />}</span>
      <span className="menu-title">{title}</span>
      {keys?.[0] && <kbd aria-hidden>{describeShortcut(keys[0])}</kbd>}
    </>
  );
}

export function MenuCommand({
  Item,
  command,
}: {
  Item: typeof DropdownMenu.Item;
  command: Command;
}): ReactElement {
  return (
    <Item className="menu-item" disabled={!useIsAvailable(command)} onSelect={() => void (chosen = command)}>
      <CommandLabel command={command} />
    </Item>
  );
}
