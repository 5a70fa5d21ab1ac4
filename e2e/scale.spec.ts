import type { Locator } from '@playwright/test';
import { boxOf } from './drivers/canvas.ts';
import type { ExportedNode } from './drivers/files.ts';
import { gap, node } from './drivers/places.ts';
import { expect, test } from './drivers/test.ts';

const many = (count: number, make: (index: number) => ExportedNode) =>
  Array.from({ length: count }, (_, index) => make(index));

/** 1 + 49 × (1 + 10 × (1 + 9) + 1) + 1 = 5,000 nodes, of which the last never ends. */
const ROOT: ExportedNode = {
  type: 'sequence',
  children: [
    ...many(49, (squad) => ({
      type: 'sequence',
      children: [
        ...many(10, (unit) => ({
          type: 'sequence',
          children: many(9, (step) => ({ type: 'task', name: `Step_${squad}_${unit}_${step}` })),
        })),
        { type: 'succeed' },
      ],
    })),
    { type: 'running' },
  ],
};

/** The box around a layer's pixels of one of the theme's colours, in the layer's own pixels, or null if it has none. */
function paintedIn(layer: Locator, colour: string) {
  return layer.evaluate((canvas: HTMLCanvasElement, name) => {
    const hex = getComputedStyle(canvas).getPropertyValue(`--${name}`).trim();
    const wanted = [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));
    const { data, width } = canvas.getContext('2d')!.getImageData(0, 0, canvas.width, canvas.height);
    const box = { left: Infinity, top: Infinity, right: -1, bottom: -1 };
    for (let pixel = 0; pixel < data.length / 4; pixel++) {
      if (wanted.some((channel, at) => Math.abs(data[pixel * 4 + at]! - channel) > 4)) continue;
      const [x, y] = [pixel % width, Math.floor(pixel / width)];
      box.left = Math.min(box.left, x);
      box.top = Math.min(box.top, y);
      box.right = Math.max(box.right, x);
      box.bottom = Math.max(box.bottom, y);
    }
    return box.right < 0 ? null : box;
  }, colour);
}

test('5,000 nodes open folded, are painted when unfolded, and are played, clicked, searched and dragged in', async ({
  editor,
}) => {
  const { canvas, files, inspector, mouse, page, run } = editor;
  const layers = canvas.element.locator('.react-flow canvas');
  await files.openProject({ trees: [{ name: 'Root', root: ROOT }] });
  await expect(editor.treeRow('Root')).toContainText('5000');
  await expect(canvas.nodes.first()).toBeInViewport();
  await editor.press('Shift+E', '1');
  await expect(canvas.nodes).toHaveCount(0);
  await expect.poll(() => paintedIn(layers.first(), 'idle')).not.toBeNull();
  await editor.field('Layout').selectOption('Left to right');
  await editor.press('1');
  await expect(canvas.nodes).toHaveCount(0);
  await expect.poll(() => paintedIn(layers.first(), 'idle')).not.toBeNull();
  const [frame, tree] = [await boxOf(layers.first()), (await paintedIn(layers.first(), 'idle'))!];
  expect(tree.top).toBeGreaterThan(0);
  expect(tree.bottom).toBeLessThan(frame.height - 1);
  expect(tree.bottom - tree.top).toBeGreaterThan(frame.height / 2);

  expect(await paintedIn(layers.last(), 'succeeded')).toBeNull();
  await run.click('Step tick');
  await expect.poll(() => paintedIn(layers.last(), 'succeeded')).not.toBeNull();
  const running = (await paintedIn(layers.last(), 'running'))!;
  await page.mouse.click(frame.x + tree.left + 1, frame.y + running.top + 1);
  await expect(inspector.getByRole('heading').first()).toHaveText('Sequence');
  // A leaf is far narrower than its paint, all of which can be clicked.
  await page.mouse.click(frame.x + tree.right - 1, frame.y + tree.top + 1);
  await expect(inspector.getByRole('heading').first()).toHaveText('Task');

  await editor.press('ControlOrMeta+F');
  await editor.answer('Step_31_4_2');
  await expect(canvas.selected).toHaveText('Step_31_4_2');
  expect(await canvas.nodes.count()).toBeLessThan(200);
  await mouse.drag(node('Step_31_4_2'), gap('before', 'Step_31_4_1'));
  await canvas.expectOrder('Step_31_4_0', 'Step_31_4_2', 'Step_31_4_1');

  await run.click('Reset');
  await run.playPast(10);
  await run.expectStatuses({ Step_31_4_2: 'succeeded' });
});
