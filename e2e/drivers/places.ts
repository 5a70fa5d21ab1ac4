import type { Locator } from '@playwright/test';
import { boxOf } from './canvas.ts';
import type { Editor } from './editor.ts';

export interface Point {
  x: number;
  y: number;
}

/** Where a drag starts or ends, in a tree that grows to the right. It is measured when the drag is made. */
export type Place = (editor: Editor) => Promise<Point>;

export function middleOf(find: (editor: Editor) => Locator): Place {
  return async (editor) => {
    const { x, y, width, height } = await boxOf(find(editor));
    return { x: x + width / 2, y: y + height / 2 };
  };
}

/** So many window pixels from another place. */
export function offsetFrom(place: Place, by: Point): Place {
  return async (editor) => {
    const { x, y } = await place(editor);
    return { x: x + by.x, y: y + by.y };
  };
}

function searchedFor(query: string, entry: string): Place {
  return async (editor) => {
    await editor.field('Search nodes').fill(query);
    return middleOf(() => editor.button(entry, editor.panel('Palette')))(editor);
  };
}

export const paletteEntry = (title: string) => searchedFor(title, title);

/** The palette's offer of a task that the project does not have yet. */
export const newTask = (name: string) => searchedFor(name, `New task “${name}”`);

export const node = (title: string) => middleOf(({ canvas }) => canvas.title(title));

/** The handle that wires to the node's children start from. */
export const outletOf = (title: string) =>
  middleOf(({ canvas }) => canvas.nodeWithTrimmings(title).locator('.source'));

/** The handle that the wire from the node's parent ends at. */
export const inletOf = (title: string) =>
  middleOf(({ canvas }) => canvas.nodeWithTrimmings(title).locator('.target'));

const INTO_GAP = 5;

export function gap(side: 'before' | 'after', title: string): Place {
  return async (editor) => {
    const { y, height } = await boxOf(editor.canvas.node(title));
    const { x } = await node(title)(editor);
    return { x, y: side === 'before' ? y - INTO_GAP : y + height + INTO_GAP };
  };
}

/** Halfway along the wire. */
export function wire(parent: string, child: string): Place {
  return async (editor) => {
    const [from, to] = [await outletOf(parent)(editor), await inletOf(child)(editor)];
    return { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 };
  };
}

/** Near the bottom of the canvas, clear of a small tree. `across` is a share of the canvas's width. */
export function emptyCanvas(across = 0.5): Place {
  return async ({ canvas }) => {
    const { x, y, width, height } = await boxOf(canvas.element);
    return { x: x + width * across, y: y + height * 0.85 };
  };
}
