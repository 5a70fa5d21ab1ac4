import { flushSync } from 'react-dom';
import { type Inspected, inspect } from '../session/inspected.ts';
import { setPreferences } from '../session/preferences.ts';
import { focusCanvas, isComposing } from '../ui/keys.ts';

/** Goes to the selected node's first parameter, once the inspector shows it. Enter there comes back to the canvas. */
export function focusFirstParameter(): void {
  flushSync(() => setPreferences({ right: true }));
  const field =
    document.querySelector<HTMLElement>('.arguments :is(input, select)') ??
    document.querySelector<HTMLElement>('.arguments button');
  focusParameter(field);
}

/** Makes an edit that appends an argument, and goes to that argument. */
export function focusAddedParameter(add: () => void): void {
  flushSync(add);
  focusParameter(document.querySelector<HTMLElement>('.arguments .row:last-child :is(input, select)'));
}

function focusParameter(field: HTMLElement | null): void {
  field?.focus();
  if (!(field instanceof HTMLInputElement)) return;
  field.select();
  const listeners = new AbortController();
  const goBack = (event: KeyboardEvent): void => {
    if (event.key !== 'Enter' || isComposing(event)) return;
    event.preventDefault();
    focusCanvas();
  };
  field.addEventListener('keydown', goBack, { signal: listeners.signal });
  field.addEventListener('blur', () => listeners.abort(), { signal: listeners.signal });
}

/** Shows the thing in the inspector, and goes to its name there. */
export function renameInspected(inspected: Inspected): void {
  flushSync(() => inspect(inspected));
  focusParameter(document.querySelector<HTMLElement>('.inspector input'));
}
