import type { ReactElement } from 'react';
import { isAvailable } from '../common/command.ts';
import { CommandLabel } from '../common/MenuCommand.tsx';
import { foldText } from '../editing/catalogue.ts';
import { matchesWords } from '../session/search.ts';
import { type Choice, Chooser } from '../ui/Chooser.tsx';
import { Dialog, afterClosing } from '../ui/Dialog.tsx';
import { commandGroups } from './registry.ts';

function search(query: string): Choice[] {
  const startsRight = (title: string): number => Number(foldText(title).startsWith(foldText(query)));
  return commandGroups()
    .flatMap(({ title, commands }) =>
      commands.filter(
        (command) =>
          isAvailable(command) && matchesWords(`${title} ${command.title} ${command.keywords ?? ''}`, query),
      ),
    )
    .toSorted((first, second) => startsRight(second.title) - startsRight(first.title))
    .map((command) => ({
      id: command.title,
      content: <CommandLabel command={command} />,
      choose: () => afterClosing(command.run),
    }));
}

export function CommandsDialog(): ReactElement {
  return (
    <Dialog bare title="All commands">
      <Chooser label="Commands" placeholder="Type a command" search={search} />
    </Dialog>
  );
}
