import type { ReactElement } from 'react';
import { afterClosing } from '../common/after-closing.ts';
import { isAvailable } from '../common/command.ts';
import { CommandLabel } from '../common/MenuCommand.tsx';
import { useManualSearch } from '../help/useManualSearch.tsx';
import { closeDialog } from '../session/overlays.ts';
import { foldText, matchesWords } from '../session/search.ts';
import { type Choice, Chooser } from '../ui/Chooser.tsx';
import { Dialog } from '../ui/Dialog.tsx';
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
  const searchManual = useManualSearch();
  return (
    <Dialog onClose={closeDialog} bare title="All commands">
      <Chooser
        label="Commands"
        placeholder="Type a command, or search the manual"
        search={(query) => [...search(query), ...searchManual(query)]}
      />
    </Dialog>
  );
}
