import { type Command, isAvailable } from '../common/command.ts';
import { pasteText, selectionAsText } from '../editing/clipboard.ts';
import { EDIT } from '../editing/edit-commands.ts';
import { currentProject } from '../session/editor.ts';
import { notifyError } from '../session/notices.ts';
import { hasSelection } from '../session/selection.ts';
import { commitTyping, isComposing, isTyping } from '../ui/keys.ts';
import { shortcutOf, turnArrows } from '../ui/shortcuts.ts';
import { allCommands } from './registry.ts';

/** Whether the element leaves ordinary keys to commands. */
function isPassive(target: EventTarget | null): boolean {
  return target instanceof Element && !isTyping(target) && !target.closest('[role=dialog], [role=menu]');
}

/** Whether the user is looking at something other than the selected nodes, such as a list of tasks. */
function isElsewhere(target: Element | null): boolean {
  return !!target?.closest('[data-own-keys]');
}

function reaches({ reach }: Command, target: Element, shortcut: string): boolean {
  // No control has a use for the debugger's function keys.
  if (reach === 'everywhere' || /F(8|9|1\d)$/.test(shortcut)) return true;
  if (reach === 'canvas') return target.matches('body, .canvas, .world, [data-canvas-keys]');
  if (reach === 'selection' && isElsewhere(target)) return false;
  return isPassive(target) && (shortcut.startsWith('Mod') || !target.matches('select'));
}

function onKeyDown(event: KeyboardEvent): void {
  const { target } = event;
  if (event.defaultPrevented || isComposing(event) || !(target instanceof Element)) return;
  const isTurned = currentProject().layout.direction === 'down' && !target.matches('[data-canvas-keys]');
  const shortcut = isTurned ? turnArrows(shortcutOf(event)) : shortcutOf(event);
  const command = allCommands().find(
    (candidate) =>
      candidate.keys?.includes(shortcut) && reaches(candidate, target, shortcut) && isAvailable(candidate),
  );
  if (!command || command.yieldsKey?.(shortcut)) return;
  event.preventDefault();
  if (event.repeat && !command.repeats) return;
  commitTyping();
  command.run();
}

function onClipboardEvent(event: ClipboardEvent): void {
  const { clipboardData, type } = event;
  if (!clipboardData || !isPassive(document.activeElement) || isElsewhere(document.activeElement)) return;
  if (type === 'paste') pasteText(clipboardData.getData('text/plain')).catch(notifyError);
  else if (!hasSelection() || getSelection()?.toString()) return;
  else clipboardData.setData('text/plain', selectionAsText());
  if (type === 'cut') EDIT.delete.run();
  event.preventDefault();
}

export function startKeyboard(): void {
  window.addEventListener('keydown', onKeyDown);
  for (const type of ['cut', 'copy', 'paste'] as const) document.addEventListener(type, onClipboardEvent);
}
