import { DropdownMenu } from 'radix-ui';
import type { ReactElement } from 'react';
import { useDialect } from '../common/hooks.ts';
import { MenuCommand, runChosenCommand } from '../common/MenuCommand.tsx';
import { IconButton } from '../ui/Button.tsx';
import { Icon } from '../ui/Icon.tsx';
import { commandGroups } from './registry.ts';

export function MainMenu(): ReactElement {
  // The File menu lists the dialect's own exports.
  useDialect();
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>
        <IconButton icon="menu" label="Menu" />
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <section aria-label="Main menu">
          <DropdownMenu.Content
            className="menu"
            align="start"
            sideOffset={6}
            onCloseAutoFocus={runChosenCommand}
          >
            {commandGroups().map(({ title, commands }) => (
              <DropdownMenu.Sub key={title}>
                <DropdownMenu.SubTrigger className="menu-item">
                  <span className="menu-title">{title}</span>
                  <Icon name="chevronRight" size={13} />
                </DropdownMenu.SubTrigger>
                <DropdownMenu.Portal>
                  <section aria-label={`${title} menu`}>
                    <DropdownMenu.SubContent className="menu" sideOffset={4} collisionPadding={8}>
                      {commands.map((command) => (
                        <MenuCommand key={command.title} Item={DropdownMenu.Item} command={command} />
                      ))}
                    </DropdownMenu.SubContent>
                  </section>
                </DropdownMenu.Portal>
              </DropdownMenu.Sub>
            ))}
          </DropdownMenu.Content>
        </section>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
