import type { Locator } from '@playwright/test';
import { boxOf } from './drivers/canvas.ts';
import type { Editor } from './drivers/editor.ts';
import { expect, test } from './drivers/test.ts';

const branch = (name: string, count: number): string[] => [
  '    sequence',
  ...Array.from(
    { length: count },
    (_, at) => `      ${name}${at}("a value that is too long for a row of a packed tree")`,
  ),
];
const SCRIPT = ['tree("Root")', '  fallback', ...branch('Fight', 19), ...branch('Patrol', 10)].join('\n');

/** How many cards lie under the element. */
async function cardsUnder({ page }: Editor, element: Locator): Promise<number> {
  return page
    .locator('.card')
    .evaluateAll(
      (cards, { x, y, width, height }) =>
        cards
          .map((card) => card.getBoundingClientRect())
          .filter(
            ({ left, right, top, bottom }) => left < x + width && x < right && top < y + height && y < bottom,
          ).length,
      await boxOf(element),
    );
}

test.use({ viewport: { width: 1366, height: 768 } });
test.beforeEach(({ editor }) => editor.files.openScript(SCRIPT));

test('the selection’s full text hides no node once the pointer has left', async ({ editor }) => {
  await editor.canvas.select('Fight3');
  await editor.page.mouse.move(0, 0);
  const panel = editor.page.getByRole('tooltip').filter({ hasText: 'packed tree' });
  await expect.poll(() => cardsUnder(editor, panel)).toBe(0);
});

test('a row’s statistics stay within it', async ({ editor }) => {
  await editor.run.click('Step tick');
  await editor.press('h');
  const tally = editor.canvas.nodeWithTrimmings('Fight3').getByRole('img', { name: /^1 run, 1 succeeded/ });
  await expect(tally).toHaveText('1');
  expect(await cardsUnder(editor, tally)).toBe(1);
  await expect(
    editor.canvas.nodeWithTrimmings('Patrol0').getByRole('img', { name: 'never ran' }),
  ).toBeVisible();
});

test('the breakpoints fit a narrow window', async ({ editor }) => {
  await editor.canvas.select('Fight3');
  await editor.press('F9');
  await editor.page.setViewportSize({ width: 1024, height: 700 });
  const panel = await editor.openPanel('Breakpoints');
  await expect(panel.getByRole('button', { name: /^Remove breakpoint/ })).toBeInViewport({ ratio: 1 });
});
