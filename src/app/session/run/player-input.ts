import { buttonControl, mouseControl } from '../../../engine/input.ts';
import type { Point } from '../../../model/project.ts';
import type { Controls } from '../../../simulation/change.ts';

const KEY_NAMES: Readonly<Record<string, string>> = {
  Enter: 'Return',
  Backquote: 'BackQuote',
  Equal: 'Equals',
  NumpadEnter: 'KeypadEnter',
};

/** Unity's name for the key at this place on the keyboard. */
export function keyControl(code: string): string {
  return (
    KEY_NAMES[code] ??
    code
      .replace(/^Key/, '')
      .replace(/^Digit/, 'Alpha')
      .replace(/^Numpad/, 'Keypad')
      .replace(/^Arrow(\w+)/, '$1Arrow')
      .replace(/^(Shift|Control|Alt|Bracket)(Left|Right)$/, '$2$1')
  );
}

/** Unity's default named buttons. */
const BUTTONS: Readonly<Record<string, readonly string[]>> = {
  Fire1: [mouseControl(0), 'LeftControl'],
  Fire2: [mouseControl(1), 'LeftAlt'],
  Fire3: [mouseControl(2), 'LeftShift'],
  Jump: ['Space'],
  Submit: ['Return'],
};

const held = new Set<string>();
/** Pressed since the last tick. They count as held for one, so that a quick tap is never missed. */
const tapped = new Set<string>();
let pointer: Point | undefined;
let pointerAtClick: Point | undefined;

export function press(control: string): void {
  held.add(control);
  tapped.add(control);
  if (control === mouseControl(0)) pointerAtClick = pointer;
}

export function release(control: string): void {
  held.delete(control);
}

export function releaseAll(): void {
  held.clear();
}

export function pointAt({ x, y }: Point): void {
  pointer = { x: Math.round(x), y: Math.round(y) };
}

/** The controls for the next tick. */
export function takeControls(): Controls {
  const physical = [...new Set([...held, ...tapped])];
  const buttons = Object.entries(BUTTONS).filter(([, controls]) =>
    controls.some((control) => physical.includes(control)),
  );
  const at = (!held.has(mouseControl(0)) && pointerAtClick) || pointer;
  forgetTaps();
  return {
    held: [...physical, ...buttons.map(([name]) => buttonControl(name))].toSorted(),
    ...(at && { pointer: at }),
  };
}

/** Drops the presses that no tick has taken yet. */
export function forgetTaps(): void {
  tapped.clear();
  pointerAtClick = undefined;
}

export function forgetInput(): void {
  forgetTaps();
  pointer = undefined;
}
