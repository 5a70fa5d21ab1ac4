import { readFile } from 'node:fs/promises';
import { fileOnDisk } from './drivers/files.ts';
import { expect, test } from './drivers/test.ts';

test('a saved recording opens at its end, to be rewound but not continued', async ({ editor }) => {
  const { files, page, run } = editor;
  await files.openScript('tree("Root")\n  sequence\n    Aim\n    Fire\n');
  await run.setStub('Fire', 'Running');
  await run.click('Step tick');
  await run.setStub('Fire', 'Failure');
  await run.click('Step tick');
  await editor.button('Menu').click();
  await page.getByRole('menuitem', { name: 'File', exact: true }).click();
  const downloading = page.waitForEvent('download');
  await page.getByRole('menuitem', { name: 'Save recording' }).click();
  const download = await downloading;
  expect(download.suggestedFilename()).toBe('Project1.tickwood-recording');
  const bytes = await readFile(await download.path());

  await files.newProject();
  await files.drop(await fileOnDisk('cut.tickwood-recording', bytes.subarray(0, -20)));
  await editor.dismissAlert('cut.tickwood-recording', 'cut short');

  await files.drop(await fileOnDisk('renamed.bin', bytes));
  await files.expectOpen('Project1');
  await expect(files.status).toHaveText('Saved in browser');
  await run.expectTick(2);
  await run.expectStatuses({ Aim: 'succeeded', Fire: 'failed' });
  await run.click('Step back');
  await run.expectStatuses({ Fire: 'running' });
  await run.click('Step tick', 'Step tick');
  await expect(page.getByText('This is the end of the recording.').first()).toBeVisible();
  await run.expectTick(2);
});
