import type { ReactElement } from 'react';
import { treeById } from '../../model/lookup.ts';
import { CommandButton } from '../common/CommandButton.tsx';
import { useEditor, useRun } from '../common/hooks.ts';
import { VIEW } from '../editing/view-commands.ts';
import { releaseAll } from '../session/run/player-input.ts';
import { simulationOf } from '../session/run/run-store.ts';
import { IconButton } from '../ui/Button.tsx';
import { WORLD } from './commands.ts';
import { onWorldKeyDown, onWorldKeyUp } from './world-gestures.ts';
import { WorldView } from './WorldView.tsx';
import './world.css';

export function WorldPane(): ReactElement {
  const world = useEditor(({ document }) => document.project.world);
  const steered = world?.characters.find((character) => character.steered);
  const alone = useRun((run) => {
    const source = simulationOf(run);
    return source && treeById(source.playhead.frame.setup.project, source.run.settings.tree)?.name;
  });
  const steering = steered ? `Move ${steered.name} with WASD, the arrows or a click. ` : '';
  return (
    <section className="pane" aria-label="World pane" data-own-keys>
      <header className="pane-header">
        <h2>World</h2>
        {world &&
          [WORLD.character, WORLD.waypoint, WORLD.wall, WORLD.settings].map((command) => (
            <CommandButton key={command.title} command={command} />
          ))}
        <IconButton icon="close" label="Close the world" onClick={VIEW.world.run} />
      </header>
      <div
        className="world"
        role="application"
        aria-label="World"
        tabIndex={0}
        data-steerable={steered ? '' : undefined}
        data-absent={alone === undefined ? undefined : ''}
        onKeyDown={onWorldKeyDown}
        onKeyUp={onWorldKeyUp}
        onBlur={releaseAll}
      >
        {world ? (
          <WorldView world={world} />
        ) : (
          <p className="empty">
            A world lets you watch characters act out your trees. Keys pressed here reach the input nodes.
          </p>
        )}
      </div>
      {world ? (
        <footer className="world-hint">
          {alone === undefined
            ? `${steering}Click a character to debug it.`
            : `${alone} is running alone, without the world. Reset to bring it back.`}
        </footer>
      ) : (
        <CommandButton command={WORLD.add} labelled className="outlined add-world" />
      )}
    </section>
  );
}
