import { useRun } from '../run/run-store.ts';
import { currentDialect } from '../state/editor.ts';
import { openDialog } from '../state/overlays.ts';
import { exportCode, exportScript } from '../files/convert.ts';
import { type Command, whenLoaded } from './command.ts';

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
  recording: {
    title: 'Save recording',
    icon: 'download',
    isAvailable: () => useRun.getState().session !== undefined,
    run: whenLoaded(
      () => import('../files/recording.ts'),
      ({ saveRecording }) => saveRecording(),
    ),
  },
} as const satisfies Record<string, Command>;
