import { AUTOPILOT } from '../autopilot/commands.ts';
import type { Command } from '../common/command.ts';
import { COMPARE } from '../compare/commands.ts';
import { RUN } from '../debugging/run-commands.ts';
import { TRAVEL } from '../debugging/travel-commands.ts';
import { ADD } from '../editing/add-commands.ts';
import { ARRANGE } from '../editing/arrange-commands.ts';
import { EDIT } from '../editing/edit-commands.ts';
import { NAVIGATE } from '../editing/navigate-commands.ts';
import { TREE } from '../editing/tree-commands.ts';
import { VIEW } from '../editing/view-commands.ts';
import { EXPLORE } from '../explorer/commands.ts';
import { FILE } from '../files/commands.ts';
import { NEW_IN_DIALECT } from '../files/dialects.ts';
import { EXPORT, dialectExports } from '../files/export-commands.ts';
import { HELP } from '../help/commands.ts';
import { LIVE } from '../live/commands.ts';
import { SCENARIOS } from '../scenarios/commands.ts';
import { TIMELINE } from '../timeline/commands.ts';
import { WORLD } from '../world/commands.ts';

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
    { title: 'Run', commands: [...Object.values(RUN), ...Object.values(AUTOPILOT)] },
    { title: 'Time', commands: [...Object.values(TRAVEL), ...Object.values(TIMELINE)] },
    { title: 'Scenarios', commands: Object.values(SCENARIOS) },
    { title: 'Explore', commands: Object.values(EXPLORE) },
    { title: 'Compare', commands: Object.values(COMPARE) },
    { title: 'World', commands: Object.values(WORLD) },
    { title: 'Game', commands: Object.values(LIVE) },
    { title: 'View', commands: Object.values(VIEW) },
    { title: 'Help', commands: Object.values(HELP) },
  ];
}

export function allCommands(): Command[] {
  return commandGroups().flatMap(({ commands }) => commands);
}
