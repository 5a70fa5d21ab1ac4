import { appendFile, writeFile } from 'node:fs/promises';
import { logHeader, logRecords } from '../src/live/testing/logs.ts';
import { fileOnDisk } from './drivers/files.ts';
import { expect, test } from './drivers/test.ts';

test('a robot’s log opens on the user’s file, grows, and is told in seconds', async ({
  unopenedEditor: editor,
}) => {
  const { canvas, files, page, run } = editor;
  const xml = await fileOnDisk(
    'errand.xml',
    '<root BTCPP_format="4"><BehaviorTree ID="Errand"><Sequence><Task2 name="Fetch"/><Task3/></Sequence></BehaviorTree></root>',
  );
  const log = await fileOnDisk('run.btlog', '');
  // prettier-ignore
  await writeFile(log, [logHeader(2), logRecords([[0.1, 1, 1], [0.2, 2, 2], [0.3, 3, 1]])]);
  await files.served([log, xml], async () => {
    await run.expectStatuses({ Fetch: 'succeeded', Task3: 'running' });
    await appendFile(log, logRecords([[2.5, 3, 0]]));
    await expect(page.getByRole('timer')).toHaveText('2.500 s');
    await canvas.select('Task3');
    await expect(page.getByRole('region', { name: 'Explanation' })).toContainText('Halted at 2.500 s');
    await run.margin('Fetch').click();
    // prettier-ignore
    await appendFile(log, logRecords([[3, 2, 3], [4, 1, 3]]));
    await run.expectBreakAt('Fetch');
    await run.click('Step back', 'Step back');
    await expect(page.getByRole('timer')).toHaveText('0.300 s');
    await editor.openPanel('Timeline');
    expect(await page.locator('body').ariaSnapshot()).not.toMatch(/\btick\b/i);
    await writeFile(log, logHeader(2, 7));
    await expect(page.getByText('A new run has overwritten run.btlog')).toBeVisible();
  });
});
