import { fileOnDisk } from './drivers/files.ts';
import { expect, test } from './drivers/test.ts';
import { exportWebPage, openFromDisk } from './drivers/web-page.ts';

const HOSTILE = '</script><!--<script>console.error(1)</script>\u2028$&';
const CODE = `const tick = () => typeof document === 'undefined'; // </script>`;
const PROJECT = {
  format: 'tickwood',
  version: 1,
  trees: [
    {
      name: 'Root',
      root: {
        type: 'sequence',
        comment: HOSTILE,
        children: ['Think', 'Fire'].map((name) => ({ type: 'task', name })),
      },
    },
  ],
  blackboard: [{ key: 'note', value: HOSTILE }],
  behaviours: [{ task: 'Think', kind: 'code', code: CODE }],
};

test('an exported page opens from the disk, offline, at the breakpoint where it was made', async ({
  unopenedEditor: sender,
}) => {
  const file = await fileOnDisk('<!--<b>.tickwood.json', JSON.stringify(PROJECT));
  await sender.visit('./');
  await sender.files.choose(file);
  await sender.files.expectOpen('<!--<b>');
  await sender.run.click('Step tick');
  await sender.run.expectTick(1);
  await sender.canvas.select('Fire');
  await sender.press('F9');
  await sender.run.click('Play');
  await sender.run.expectBreakAt('Fire');
  const { said, text, path } = await exportWebPage(sender);
  expect(said).toMatch(/<!--<b>\.tickwood\.json.*1 breakpoint.*cursor is at tick 2/s);
  expect(text).not.toContain('console.error(1)');

  const editor = await openFromDisk(sender, path);
  const { run, files, page } = editor;
  await run.expectTick(2);
  await run.expectBreakAt('Fire');
  expect((await files.exportProject()).blackboard).toEqual(PROJECT.blackboard);

  await run.click('Reset', 'Step tick');
  await run.expectStatuses({ Think: 'succeeded' });
  await editor.button('Explore', await editor.openPanel('Explore')).click();
  await expect(editor.panel('Explore')).toContainText('Every node can run');

  await editor.enter('Project name', 'Mended');
  await page.reload();
  await files.expectOpen('Mended');
  await files.choose((await exportWebPage(editor)).path);
  await expect(page.getByText('“Mended” is kept in Recent projects.').first()).toBeVisible();
  await expect(run.margin('Fire')).toHaveAttribute('aria-pressed', 'true');

  const again = await openFromDisk(editor, path);
  await again.run.expectTick(2);
  await again.button('Open my changes', again.page).click();
  await again.files.expectOpen('Mended');
});
