import { isComposing, isTyping } from '../ui/keys.ts';
import { type Command, isAvailable } from './command.ts';
import { ALL_COMMANDS } from './registry.ts';
import { shortcutOf } from './shortcuts.ts';

function reaches({ reach }: Command, target: Element, shortcut: string): boolean {
  // No control has a use for the debugger's function keys.
  if (reach === 'everywhere' || /F(8|9|1\d)$/.test(shortcut)) return true;
  if (reach === 'canvas') return target.matches('body, .canvas, [data-canvas-keys]');
  return !isTyping(target) && !target.closest('select, [role=dialog], [role=menu]');
}

function onKeyDown(event: KeyboardEvent): void {
  const { target } = event;
  if (event.defaultPrevented || isComposing(event) || !(target instanceof Element)) return;
  const shortcut = shortcutOf(event);
  const command = ALL_COMMANDS.find(
    (candidate) =>
      candidate.keys?.includes(shortcut) && reaches(candidate, target, shortcut) && isAvailable(candidate),
  );
  if (!command) return;
  event.preventDefault();
  command.run();
}

export function startKeyboard(): void {
  window.addEventListener('keydown', onKeyDown);
}
