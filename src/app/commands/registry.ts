import { SCENARIOS } from '../scenarios/commands.ts';
import { ADD } from './add.ts';
import { ARRANGE } from './arrange.ts';
import type { Command } from './command.ts';
import { NEW_IN_DIALECT } from './dialects.ts';
import { EDIT } from './edit.ts';
import { EXPORT, dialectExports } from './export.ts';
import { FILE } from './file.ts';
import { LIVE } from './live.ts';
import { NAVIGATE } from './navigate.ts';
import { RUN } from './run.ts';
import { TRAVEL } from './travel.ts';
import { TREE } from './tree.ts';
import { VIEW } from './view.ts';
import { WORLD } from './world.ts';

export interface CommandGroup {
  readonly title: string;
  readonly commands: readonly Command[];
}

/** Every command, in the order that menus list them. */
export function commandGroups(): CommandGroup[] {
  return [
    {
      title: 'File',
      commands: [
        ...Object.values<Command>(FILE).toSpliced(1, 0, ...NEW_IN_DIALECT),
        ...dialectExports(),
        ...Object.values(EXPORT),
      ],
    },
    { title: 'Edit', commands: Object.values(EDIT) },
    { title: 'Add', commands: Object.values(ADD) },
    { title: 'Arrange', commands: Object.values(ARRANGE) },
    { title: 'Tree', commands: Object.values(TREE) },
    { title: 'Go', commands: Object.values(NAVIGATE) },
    { title: 'Run', commands: Object.values(RUN) },
    { title: 'Time', commands: Object.values(TRAVEL) },
    { title: 'Scenarios', commands: Object.values(SCENARIOS) },
    { title: 'World', commands: Object.values(WORLD) },
    { title: 'Game', commands: Object.values(LIVE) },
    { title: 'View', commands: Object.values(VIEW) },
  ];
}

export function allCommands(): Command[] {
  return commandGroups().flatMap(({ commands }) => commands);
}
