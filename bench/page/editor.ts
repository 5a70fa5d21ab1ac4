// What is done in the editor, with the mouse and the keys. Each scenario checks that it had its effect.
import assert from 'node:assert/strict';
import type { Browser, Locator } from '@playwright/test';
import type { Point } from '../../src/model/project.ts';
import type { TextFile } from '../../src/model/text-file.ts';
import { LANDMARK, projectText } from './project.ts';
import { Tab } from './tab.ts';

const FRAMES = 30;
/** In pixels a frame. */
const STEP: Point = { x: 5, y: 3 };
/** In pixels. Far out, the node that a press picks may be a neighbour. */
const TOLERANCE = 8;

export async function openFile({ page }: Tab, { name, text }: TextFile): Promise<void> {
  await page
    .locator('#file-input')
    .setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });
}

export function treeRow({ page }: Tab, text: string): Locator {
  return page.locator('.tree-list .list-row', { hasText: text });
}

export async function unfoldAll({ page }: Tab): Promise<void> {
  await page.keyboard.press('Shift+E');
  await page.locator('.branch-chip:not(.open)').first().waitFor({ state: 'detached' });
  // The tree now reaches out of view.
  await page.locator('.minimap').waitFor();
}

/** A large tree opens with most of its branches folded, which would leave the frames little to do. */
export async function openEditor(browser: Browser, address: string, nodes: number): Promise<Tab> {
  const tab = await Tab.open(browser);
  await tab.page.goto(address);
  await openFile(tab, { name: 'Bench.tickwood.json', text: projectText(nodes) });
  await treeRow(tab, String(nodes)).click();
  await unfoldAll(tab);
  return tab;
}

/** Selects the landmark, and shows it in the middle at its actual size. */
export async function showCloseUp({ page }: Tab): Promise<void> {
  await page.keyboard.press('ControlOrMeta+F');
  await page.locator('.chooser-input').fill(LANDMARK);
  await page.keyboard.press('Enter');
  await page.locator('.card[data-selected]', { hasText: LANDMARK }).waitFor();
  await page.keyboard.press('2');
  await page.locator('.zoom-level', { hasText: '100%' }).waitFor();
}

export async function showWholeTree({ page }: Tab): Promise<void> {
  await page.keyboard.press('1');
  // The minimap is there for as long as any node is out of view.
  await page.locator('.minimap').waitFor({ state: 'detached' });
}

/** Where the selected node is in the window: its card's title or, far out, the ring that is painted round it. */
function selectedPlace({ page }: Tab): Promise<Point> {
  return page.evaluate(async () => {
    await new Promise(requestAnimationFrame);
    const title = document.querySelector('.card[data-selected] .card-title')?.getBoundingClientRect();
    if (title) return { x: title.x + title.width / 2, y: title.y + title.height / 2 };
    const layer = [...document.querySelectorAll<HTMLCanvasElement>('.react-flow canvas')].at(-1)!;
    const { width, height } = layer;
    // A copy, since reading a canvas's pixels changes how the browser draws it.
    const copy = new OffscreenCanvas(width, height).getContext('2d')!;
    copy.drawImage(layer, 0, 0);
    const { data } = copy.getImageData(0, 0, width, height);
    const hex = getComputedStyle(layer).getPropertyValue('--accent').trim();
    const accent = [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));
    const ring: number[] = [];
    for (let pixel = 0; pixel < width * height; pixel++)
      if (accent.every((channel, at) => Math.abs(data[pixel * 4 + at]! - channel) < 4)) ring.push(pixel);
    const middle = (values: number[]): number => (Math.min(...values) + Math.max(...values) + 1) / 2;
    const { x, y } = layer.getBoundingClientRect();
    return {
      x: x + middle(ring.map((pixel) => pixel % width)),
      y: y + middle(ring.map((pixel) => Math.floor(pixel / width))),
    };
  });
}

/** Presses on the selected node and sweeps. The button stays down, and the node must have come along. */
async function carry(tab: Tab, button: 'left' | 'middle'): Promise<{ from: Point; time: number }> {
  const from = await selectedPlace(tab);
  await tab.page.mouse.move(from.x, from.y);
  await tab.page.mouse.down({ button });
  const time = await tab.sweep(button, from, STEP, FRAMES);
  const to = await selectedPlace(tab);
  const miss = Math.hypot(from.x + FRAMES * STEP.x - to.x, from.y + FRAMES * STEP.y - to.y);
  assert(miss < TOLERANCE, `The node ended ${miss} pixels from the mouse's ${button} button.`);
  return { from, time };
}

async function drag(tab: Tab): Promise<number> {
  const { from, time } = await carry(tab, 'left');
  assert.equal(await tab.page.locator('.drag-overlay').count(), 1, 'The press did not start a drag.');
  await tab.page.keyboard.press('Escape');
  await tab.page.mouse.move(from.x, from.y);
  await tab.page.mouse.up();
  return time;
}

async function pan(tab: Tab): Promise<number> {
  const { from, time } = await carry(tab, 'middle');
  assert.equal(await tab.page.locator('.drag-overlay').count(), 0, 'The press started a drag, not a pan.');
  await tab.page.mouse.move(from.x, from.y);
  await tab.page.mouse.up({ button: 'middle' });
  return time;
}

/** Each gives milliseconds a frame and leaves the view as it was. Playing is first, so the others show statuses. */
export const SCENARIOS: Record<string, (tab: Tab) => Promise<number>> = {
  Playing: (tab) => tab.play(FRAMES),
  Dragging: drag,
  Panning: pan,
};
