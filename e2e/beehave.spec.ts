import { spawnSync } from 'node:child_process';
import { readFile, writeFile } from 'node:fs/promises';
import { SENTRY } from '../src/dialects/beehave/format/testing/sentry.ts';
import { CLI, fileOnDisk } from './drivers/files.ts';
import { expect, test } from './drivers/test.ts';

test('a scene stops at a condition, is rewound and explained, and its run becomes a test', async ({
  unopenedEditor: editor,
}) => {
  const { canvas, files, page, run } = editor;
  const path = await fileOnDisk(SENTRY.name, SENTRY.text);
  const testOnCommandLine = () => spawnSync(process.execPath, [CLI, 'test', path], { encoding: 'utf8' });
  await files.served([path], async () => {
    await expect(editor.inspector.getByText('beehave 2.9.2')).toBeInViewport();
    await editor.button('Act like Succeeder', await editor.openPanel('Problems')).click();
    await canvas.select('Loud');
    await editor.press('F9');
    await editor.openPanel('Breakpoints');
    await editor.enter('Condition of Loud', 'noise == 3');
    await run.click('Play');
    await run.expectBreakAt('Loud');
    await run.expectTick(4);
    await run.click('Step tick');
    await run.expectStatuses({ Alarm: 'succeeded', Shout: 'succeeded' });
    const explanation = page.getByRole('region', { name: 'Explanation' });
    await expect(explanation).toHaveText('Succeeded at tick 4, as noise was 3.');

    await run.click('Step back');
    await run.expectStatuses({ Alarm: 'failed', Watch: 'succeeded' });
    await expect(explanation).toHaveText('Failed at tick 3, as noise was 2.');

    await editor.field('Time').press('End');
    const scenarios = await editor.openPanel('Scenarios');
    await editor.button('Save as test', scenarios).click();
    await expect(scenarios.getByRole('listitem', { name: 'Test', exact: true })).toContainText('Passed');
    await files.save();
    await expect(files.status).toHaveText(/^Saved\s*to file/);
  });
  expect(await readFile(path, 'utf8')).toBe(SENTRY.text);
  expect(testOnCommandLine()).toMatchObject({ status: 0, stdout: expect.stringContaining('pass  Test') });
  await writeFile(path, SENTRY.text.replace('right_operand = "3"', 'right_operand = "2"'));
  expect(testOnCommandLine()).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('Tick 4: Expected noise == 3, but noise is 2.'),
  });
});

test('properties are typed as in Godot, and what a scene cannot hold is not offered', async ({ editor }) => {
  const { canvas, files, page } = editor;
  await files.choose(await fileOnDisk(SENTRY.name, SENTRY.text));
  await files.expectOpen('sentry');
  await expect(editor.button('New tree', page)).toBeDisabled();
  await expect(canvas.node('Loud')).toContainText('get_value("noise") >= 3');
  await canvas.select('Shout');
  await expect(editor.button('Disable or enable', editor.inspector)).toBeDisabled();
  await expect(editor.field('Script name')).toHaveValue('shout');
  await expect(editor.field('words')).toHaveValue('Who is "there"?');
  await editor.enter('words', 'Halt');
  await canvas.select('Loud');
  await editor.enter('left_operand', 'get_value("hp", 0)');
  expect((await files.download(() => files.save())).text).toBe(
    SENTRY.text
      .replace(String.raw`Who is \"there\"?`, 'Halt')
      .replace(String.raw`get_value(\"noise\")`, String.raw`get_value(\"hp\", 0)`),
  );
});
