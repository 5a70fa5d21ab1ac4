import { expect, it } from 'vitest';
import { describeShortcut, shortcutOf } from '../ui/shortcuts.ts';
import { allCommands } from './registry.ts';

const press = (key: string, held = {}, code = '') =>
  shortcutOf({ key, code, ctrlKey: false, metaKey: false, shiftKey: false, altKey: false, ...held });

it('gives no two commands one title, or one key unless they take turns', () => {
  expect(new Set(allCommands().map(({ title }) => title)).size).toBe(allCommands().length);
  // Pause takes turns with Play, and Escape stops comparing once nothing is selected.
  const keys = allCommands()
    .filter(({ title }) => title !== 'Pause' && title !== 'Stop comparing')
    .flatMap((command) => command.keys ?? []);
  expect(keys.filter((key, position) => keys.indexOf(key) !== position)).toEqual([]);
});

it('reads Ctrl and Cmd alike, on any layout', () => {
  expect(press('z', { metaKey: true })).toBe('Mod+Z');
  expect(press('Z', { ctrlKey: true, shiftKey: true })).toBe('Mod+Shift+Z');
  expect(press('я', { ctrlKey: true }, 'KeyZ')).toBe('Mod+Z');
  expect(press('?', { shiftKey: true })).toBe('?');
  expect([describeShortcut('Mod+Shift+Z', true), describeShortcut('Mod+Shift+Z', false)]).toEqual([
    '⌘⇧Z',
    'Ctrl+Shift+Z',
  ]);
});
