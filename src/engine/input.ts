/**
 * The player's controls during one tick. Keys go by their Unity `KeyCode` names ("Space", "A"),
 * mouse buttons by `mouseControl` and named buttons by `buttonControl`.
 */
export interface Input {
  readonly held: ReadonlySet<string>;
  /** Pressed since the tick before. */
  readonly down: ReadonlySet<string>;
  /** Released since the tick before. */
  readonly up: ReadonlySet<string>;
}

export const NO_INPUT: Input = { held: new Set(), down: new Set(), up: new Set() };

export function mouseControl(button: number): string {
  return `Mouse${button}`;
}

export function buttonControl(name: string): string {
  return `Button:${name}`;
}

export function isMouseControl(control: string): boolean {
  return control.startsWith('Mouse');
}

export function isButtonControl(control: string): boolean {
  return control.startsWith('Button:');
}
