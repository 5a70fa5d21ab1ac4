import { DIALECTS, type RunnableDialect } from '../../dialects/registry.ts';
import { exportCode, exportScript } from '../files/convert.ts';
import { saveRecording } from '../files/recording.ts';
import { useRun } from '../run/run-store.ts';
import { currentDialect } from '../state/editor.ts';
import { openDialog } from '../state/overlays.ts';
import type { Command } from './command.ts';

function exportsOf(dialect: RunnableDialect): Command[] {
  const shared = { icon: 'download', isAvailable: (): boolean => currentDialect() === dialect };
  return [
    ...dialect.formats.map((format) => ({
      ...shared,
      title: `Export as ${format.title}`,
      run: () => exportScript(format),
    })),
    ...dialect.codeExports.map((code) => ({
      ...shared,
      title: `Export ${code.title}`,
      run: () => exportCode(code),
    })),
  ];
}

/** Exports other than the project's own JSON. */
export const EXPORT = {
  ...Object.fromEntries(DIALECTS.flatMap(exportsOf).map((command) => [command.title, command])),
  picture: { title: 'Export picture…', icon: 'image', run: () => openDialog('picture') },
  recording: {
    title: 'Save recording',
    icon: 'download',
    isAvailable: () => useRun.getState().session !== undefined,
    run: saveRecording,
  },
} as const satisfies Record<string, Command>;
