import type { Command } from './command.ts';
import { EDIT } from './edit.ts';
import { FILE } from './file.ts';
import { RUN } from './run.ts';
import { VIEW } from './view.ts';

export interface CommandGroup {
  readonly title: string;
  readonly commands: readonly Command[];
}

/** Every command, in the order that menus list them. */
export const COMMAND_GROUPS: readonly CommandGroup[] = [
  { title: 'File', commands: Object.values(FILE) },
  { title: 'Edit', commands: Object.values(EDIT) },
  { title: 'Run', commands: Object.values(RUN) },
  { title: 'View', commands: Object.values(VIEW) },
];

export const ALL_COMMANDS: readonly Command[] = COMMAND_GROUPS.flatMap(({ commands }) => commands);
