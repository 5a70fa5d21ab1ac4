import { ContextMenu } from 'radix-ui';
import { Fragment, type ReactElement } from 'react';
import { type Command, isAvailable } from './command.ts';
import { MenuCommand, runChosenCommand } from './MenuCommand.tsx';

type Sections = readonly (readonly Command[])[];

function Items({ sections }: { sections: () => Sections }): ReactElement[] {
  return sections()
    .map((commands) => commands.filter(isAvailable))
    .filter((commands) => commands.length > 0)
    .map((commands, position) => (
      <Fragment key={position}>
        {position > 0 && <ContextMenu.Separator className="menu-separator" />}
        {commands.map((command) => (
          <MenuCommand key={command.title} Item={ContextMenu.Item} command={command} />
        ))}
      </Fragment>
    ));
}

/** A context menu of those commands that are available when it opens. */
export function CommandMenu({
  sections,
  children,
}: {
  sections: () => Sections;
  children: ReactElement;
}): ReactElement {
  return (
    <ContextMenu.Root modal={false}>
      <ContextMenu.Trigger asChild>{children}</ContextMenu.Trigger>
      <ContextMenu.Portal>
        <section aria-label="Context menu">
          <ContextMenu.Content className="menu" collisionPadding={8} onCloseAutoFocus={runChosenCommand}>
            <Items sections={sections} />
          </ContextMenu.Content>
        </section>
      </ContextMenu.Portal>
    </ContextMenu.Root>
  );
}
