/** Safari ends a composition before it sends the key that ended it, which then has only this code to tell it by. */
const IME_KEY_CODE = 229;

/** Whether the key belongs to an input method that is composing text, and so is not ours to act on. */
export function isComposing(event: KeyboardEvent): boolean {
  // oxlint-disable-next-line typescript/no-deprecated
  return event.isComposing || event.keyCode === IME_KEY_CODE;
}

export function isTyping(target: EventTarget | null): boolean {
  return (
    target instanceof Element &&
    target.matches('input:not([type=checkbox], [type=range]), textarea, [contenteditable]')
  );
}

export function focusCanvas(): void {
  document.querySelector<HTMLElement>('.canvas')?.focus({ preventScroll: true });
}

/** Makes the field that is being typed in hand over its text, so that a command acts on what is on screen. */
export function commitTyping(): void {
  const field = document.activeElement;
  if (field instanceof HTMLElement && field.closest('.text-field, .rename-box, .note')) field.blur();
}

/** A click handler that a double click calls only once: its second click may land on whatever took the button's place. */
export function oncePerDoubleClick<Click extends { detail: number }>(
  onClick?: (click: Click) => void,
): (click: Click) => void {
  return (click) => click.detail !== 2 && onClick?.(click);
}
