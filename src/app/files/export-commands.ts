import type { Command } from '../common/command.ts';
import { currentDialect } from '../session/editor.ts';
import { notifyError } from '../session/notices.ts';
import { openDialog } from '../session/overlays.ts';
import { runStore } from '../session/run/run-store.ts';
import { exportCode, exportScript } from './convert.ts';
import { saveRecording } from './recording.ts';

/** The open project's dialect's own exports. */
export function dialectExports(): Command[] {
  const { formats, codeExports } = currentDialect();
  return [
    ...formats.map((format) => ({
      title: `Export as ${format.title}`,
      icon: 'download',
      run: () => exportScript(format),
    })),
    ...codeExports.map((code) => ({
      title: `Export ${code.title}`,
      icon: 'download',
      run: () => exportCode(code),
    })),
  ];
}

/** Exports other than the project's own JSON. */
export const EXPORT = {
  picture: {
    title: 'Export picture…',
    icon: 'image',
    keywords: 'SVG PNG image',
    run: () => openDialog('picture'),
  },
  webPage: {
    title: 'Export as a web page…',
    icon: 'download',
    keywords: 'HTML share send',
    run: () => openDialog('webPage'),
  },
  recording: {
    title: 'Save recording',
    icon: 'download',
    isAvailable: () => runStore.getState().source !== undefined,
    run: () => void saveRecording().catch(notifyError),
  },
} as const satisfies Record<string, Command>;
