import { flushSync } from 'react-dom';
import { closeDialog } from '../session/overlays.ts';
import { focusCanvas } from '../ui/keys.ts';

/** Closes a dialog at once, then acts, so that the dialog does not take back the focus that the action gives. */
export function afterClosing(act: () => void): void {
  flushSync(closeDialog);
  focusCanvas();
  act();
}
