import { withLayout } from '../../model/edits/layout.ts';
import { currentViewport, useCamera, zoomTo } from '../state/camera.ts';
import { edit } from '../state/editor.ts';
import { fitScene } from '../state/navigation.ts';
import { type Theme, setPreferences, usePreferences } from '../state/preferences.ts';
import type { Command } from './command.ts';

const ZOOM_STEP = 1.4;

function panelCommand(title: string, icon: string, key: string, panel: 'left' | 'right' | 'bottom'): Command {
  return {
    title,
    icon,
    keys: [key],
    run: () => setPreferences({ [panel]: !usePreferences.getState()[panel] }),
  };
}

function themeCommand(title: string, theme: Theme): Command {
  return { title, icon: 'theme', run: () => setPreferences({ theme }) };
}

function turnLayout(): void {
  edit((project) => {
    const nodes = project.layout.nodes.map((entry) =>
      entry.at ? { ...entry, at: { x: entry.at.y, y: entry.at.x } } : entry,
    );
    return withLayout(project, { direction: project.layout.direction === 'right' ? 'down' : 'right', nodes });
  });
  useCamera.setState({ viewports: new Map() });
  fitScene();
}

export const VIEW = {
  fit: { title: 'Fit to screen', icon: 'fit', keys: ['1'], run: fitScene },
  zoomIn: {
    title: 'Zoom in',
    icon: 'zoomIn',
    keys: ['+', '='],
    run: () => zoomTo(currentViewport().zoom * ZOOM_STEP),
  },
  zoomOut: {
    title: 'Zoom out',
    icon: 'zoomOut',
    keys: ['-'],
    run: () => zoomTo(currentViewport().zoom / ZOOM_STEP),
  },
  actualSize: { title: 'Zoom to 100%', keys: ['0'], run: () => zoomTo(1) },
  direction: { title: 'Switch left-to-right and top-down', icon: 'reference', run: turnLayout },
  left: panelCommand('Toggle left panel', 'panelLeft', 'Mod+B', 'left'),
  bottom: panelCommand('Toggle bottom panel', 'panelBottom', 'Mod+J', 'bottom'),
  right: panelCommand('Toggle inspector', 'panelRight', 'Mod+I', 'right'),
  light: themeCommand('Light theme', 'light'),
  dark: themeCommand('Dark theme', 'dark'),
  system: themeCommand('System theme', 'system'),
} as const satisfies Record<string, Command>;
