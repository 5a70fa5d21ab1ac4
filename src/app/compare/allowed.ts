// The commands that make sense while versions are compared. The others would edit, run or export what is shown.
import { AUTOPILOT } from '../autopilot/commands.ts';
import type { Command } from '../common/command.ts';
import { RUN } from '../debugging/run-commands.ts';
import { TRAVEL } from '../debugging/travel-commands.ts';
import { NAVIGATE } from '../editing/navigate-commands.ts';
import { VIEW } from '../editing/view-commands.ts';
import { FILE } from '../files/commands.ts';
import { EXPORT } from '../files/export-commands.ts';
import { HELP } from '../help/commands.ts';
import { TIMELINE } from '../timeline/commands.ts';
import { WORLD } from '../world/commands.ts';
import { COMPARE } from './commands.ts';

const WITHHELD: readonly Command[] = [VIEW.direction, VIEW.pack, VIEW.script, VIEW.world, FILE.exportJson];
const LOOKING = [COMPARE, FILE, HELP, NAVIGATE, VIEW, [WORLD.examples, EXPORT.webPage]];

function allowing(groups: readonly object[]): (title: string) => boolean {
  const commands = groups.flatMap((group) => Object.values(group) as Command[]);
  const allowed = commands.filter((command) => !WITHHELD.includes(command));
  // Some titles depend on the kind of run, so they are read afresh.
  return (title) => allowed.some((command) => command.title === title);
}

export const isAllowedInChanges = allowing(LOOKING);
export const isAllowedInRun = allowing([...LOOKING, AUTOPILOT, RUN, TIMELINE, TRAVEL]);
