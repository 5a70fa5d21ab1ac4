import { readFile } from 'node:fs/promises';
import type { Editor } from './drivers/editor.ts';
import { expect, test } from './drivers/test.ts';

async function openDialog({ page }: Editor) {
  await page.getByRole('button', { name: 'Menu', exact: true }).click();
  await page.getByRole('menuitem', { name: 'File', exact: true }).click();
  await page.getByRole('menuitem', { name: /^Export picture/ }).click();
  await expect(page.getByRole('img', { name: 'Preview' })).toBeVisible();
}

/** Downloads the SVG and reads it as a strict viewer would, with a much wider font in place of its own. */
async function downloadSvg({ page, files }: Editor) {
  const { name, text } = await files.download(() =>
    page.getByRole('button', { name: 'Download SVG' }).click(),
  );
  const read = await page.evaluate((source) => {
    const file = new DOMParser().parseFromString(source, 'image/svg+xml');
    const faults = file.querySelectorAll('parsererror, script').length;
    file.querySelector('style')?.remove();
    const svg = document.body.appendChild(file.documentElement);
    svg.setAttribute('font-family', 'monospace');
    const lines = [...svg.querySelectorAll('text')];
    const spills = (line: SVGTextElement) => {
      const { x, width } = line.getBBox();
      return x + width > line.ownerSVGElement!.width.baseVal.value + 1;
    };
    const found = {
      faults,
      texts: lines.map((line) => line.textContent),
      spilling: lines.filter(spills).map((line) => line.textContent),
      statuses: [...svg.querySelectorAll('[data-status]')].map((node) => node.getAttribute('data-status')),
    };
    svg.remove();
    return found;
  }, text);
  return { name, ...read };
}

async function downloadPng({ page }: Editor) {
  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Download PNG' }).click();
  const bytes = await readFile(await (await download).path());
  return page.evaluate(async (base64) => {
    const image = await createImageBitmap(
      new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))]),
    );
    const context = new OffscreenCanvas(image.width, 200).getContext('2d')!;
    context.drawImage(image, 0, 0);
    const colours = new Set(new Uint32Array(context.getImageData(0, 0, image.width, 200).data.buffer)).size;
    return { width: image.width, height: image.height, colours };
  }, bytes.toString('base64'));
}

test('the picture shows the tree, and on request its subtrees and its run', async ({ editor }) => {
  await editor.files.openScript(
    'tree("Root")\n  fallback\n    Fail\n    tree("Rest")\ntree("Rest")\n  Wait(2.0)\n',
  );
  await editor.run.click('Step tick');
  await openDialog(editor);
  const plain = await downloadSvg(editor);
  expect(plain.name).toBe('Project1-Root.svg');
  expect(plain.texts).toEqual(['Root', 'Fallback', 'Fail', '1', 'Rest', '2']);
  expect(plain.statuses).toEqual(['idle', 'idle', 'idle']);

  await editor.field('Expand subtrees').check();
  await editor.field('Colours of the run').check();
  const full = await downloadSvg(editor);
  expect(full.texts).toEqual([...plain.texts, 'Wait', '2 seconds']);
  expect(full.statuses).toEqual(['running', 'failed', 'running', 'running']);

  const png = await downloadPng(editor);
  expect(png.colours).toBeGreaterThan(50);
  await expect(editor.page.getByRole('dialog')).toContainText(
    `${png.width.toLocaleString('en')} × ${png.height} pixels`,
  );
});

test('any text stays text, inside its box', async ({ editor }) => {
  const labels = ['<script>a"b&</script>', 'bell\u0007 \uFFFF \uD800', '巡回する', 'i'.repeat(150)];
  const children = labels.map((label) => ({ type: 'task', name: 'Go', label, comment: label }));
  await editor.files.openProject({ trees: [{ name: 'Root', root: { type: 'sequence', children } }] });
  await openDialog(editor);
  const { faults, texts, spilling } = await downloadSvg(editor);
  expect(faults).toBe(0);
  expect(texts).toEqual(expect.arrayContaining([labels[0], 'bell\uFFFD \uFFFD \uFFFD', labels[2]]));
  expect(spilling).toEqual([]);
});

test('the PNG of a huge tree is scaled to what a browser can draw', async ({ editor }) => {
  const children = Array.from({ length: 1000 }, () => ({ type: 'task', name: 'Step' }));
  await editor.files.openProject({
    trees: [{ name: 'Root', root: { type: 'sequence', children } }],
    layout: { direction: 'right' },
  });
  await openDialog(editor);
  await expect(editor.page.getByRole('dialog')).toContainText('only SVG keeps the text readable');
  const { width, height, colours } = await downloadPng(editor);
  expect(height).toBeGreaterThan(4000);
  expect(width * height).toBeLessThanOrEqual(4096 * 4096);
  expect(height).toBeLessThanOrEqual(16_384);
  expect(colours).toBeGreaterThan(10);
});
