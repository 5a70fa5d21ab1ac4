import { type WorldList, addThing, addWorld } from '../../model/edits/world.ts';
import type { Command } from '../common/command.ts';
import { currentProject, edit } from '../session/editor.ts';
import { inspect } from '../session/inspected.ts';
import { openDialog } from '../session/overlays.ts';
import { showWorld } from '../session/world-pane.ts';

const hasWorld = (): boolean => currentProject().world !== undefined;

function addCommand(title: string, icon: string, list: WorldList): Command {
  const run = (): void => {
    showWorld(true);
    if (edit((project) => addThing(project, list)))
      inspect({ kind: 'thing', list, position: currentProject().world![list].length - 1 });
  };
  return { title, icon, isAvailable: hasWorld, run };
}

export const WORLD = {
  examples: { title: 'Examples', icon: 'examples', run: () => openDialog('examples') },
  add: {
    title: 'Add a world',
    icon: 'world',
    isAvailable: () => !hasWorld(),
    run: () => showWorld(edit(addWorld)),
  },
  character: addCommand('Add character', 'character', 'characters'),
  waypoint: addCommand('Add waypoint', 'waypoint', 'waypoints'),
  wall: addCommand('Add wall', 'wall', 'walls'),
  settings: {
    title: 'World settings',
    icon: 'settings',
    isAvailable: hasWorld,
    run: () => inspect({ kind: 'world' }),
  },
} as const satisfies Record<string, Command>;
