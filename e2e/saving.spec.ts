import { readFile, readdir, rename } from 'node:fs/promises';
import { dirname } from 'node:path';
import { Editor } from './drivers/editor.ts';
import { fileOnDisk } from './drivers/files.ts';
import { expect, test } from './drivers/test.ts';

const SCRIPT =
  '\uFEFF// 衛兵\r\ntree "Root"\r\n   sequence // go\r\n      Watch\r\n      Aim\r\n      Wait 1.50\r\n';
const WITHOUT_AIM = SCRIPT.replace('      Aim\r\n', '');
const LISTENING = SCRIPT.replace('Watch', 'Listen');

const contentOf = (path: string) => () => readFile(path, 'utf8');

async function remove(editor: Editor, title: string) {
  await editor.canvas.select(title);
  await editor.press('Delete');
}

async function expectUnsaved({ files, page }: Editor, isUnsaved: boolean, where = 'to file') {
  await expect(files.status).toHaveText(isUnsaved ? 'Unsaved changes kept in browser' : `Saved ${where}`);
  await expect(page).toHaveTitle(isUnsaved ? /^• / : /^[^•]/);
}

async function runCommand(editor: Editor, title: string) {
  await editor.press('ControlOrMeta+K');
  await editor.answer(title);
}

test('unsaved changes are marked, and Ctrl+S downloads only the file that changed', async ({ editor }) => {
  const { files } = editor;
  await files.choose(
    await fileOnDisk('Guard.BT.txt', SCRIPT),
    await fileOnDisk('Other.txt', 'tree("Other")\n  Rest\n'),
  );
  await expectUnsaved(editor, false);
  await remove(editor, 'Aim');
  await expectUnsaved(editor, true);
  await editor.undo();
  await expectUnsaved(editor, false);
  await editor.redo();
  await editor.page.reload();
  await expectUnsaved(editor, true);
  expect(await files.download(() => files.save())).toEqual({ name: 'Guard.BT.txt', text: WITHOUT_AIM });
  await expect(editor.page.getByText('Downloaded Guard.BT.txt.', { exact: true })).toBeVisible();
  await expectUnsaved(editor, false, 'as a download');
});

test('Export JSON counts as saving a project that has no file, but not a script', async ({ editor }) => {
  const { files } = editor;
  await remove(editor, 'Patrol');
  await expectUnsaved(editor, true);
  await files.exportText();
  await expectUnsaved(editor, false, 'as a download');

  await files.choose(await fileOnDisk('Sentry.BT.txt', SCRIPT));
  await remove(editor, 'Aim');
  await files.exportText();
  await expect(editor.page.getByText('Downloaded Sentry.tickwood.json.')).toBeVisible();
  await expectUnsaved(editor, true);
});

test('Ctrl+S writes back through the dialog’s handle, also after a reload', async ({ editor }) => {
  const { files, page } = editor;
  const stored = (text?: string) =>
    page.evaluate(async (content) => {
      const folder = await navigator.storage.getDirectory();
      const handle = await folder.getFileHandle('Guard.BT.txt', { create: true });
      Object.assign(window, { showOpenFilePicker: () => Promise.resolve([handle]) });
      if (content) await new Blob([content]).stream().pipeTo(await handle.createWritable());
      return new TextDecoder('utf-8', { ignoreBOM: true }).decode(
        await (await handle.getFile()).arrayBuffer(),
      );
    }, text);
  await stored(SCRIPT);
  await editor.button('Open files…').click();
  await expectUnsaved(editor, false);
  await remove(editor, 'Aim');
  await expectUnsaved(editor, true);
  await page.reload();
  await expectUnsaved(editor, true);
  await files.save();
  await expectUnsaved(editor, false);
  expect(await stored()).toBe(WITHOUT_AIM);

  await stored(SCRIPT.replace('Aim', 'Duck'));
  await expect(editor.canvas.node('Duck')).toBeVisible();
  await expectUnsaved(editor, false);

  await remove(editor, 'Watch');
  await stored(LISTENING);
  await editor.button('Use the disk’s version', page).click();
  await expect(editor.canvas.node('Listen')).toBeVisible();
  expect(await stored()).toBe(LISTENING);
});

test('a dropped file that the browser will not write to is downloaded', async ({ editor }) => {
  const { files } = editor;
  await editor.page.evaluate(() =>
    Object.assign(FileSystemHandle.prototype, { requestPermission: () => Promise.resolve('denied') }),
  );
  await files.drop(await fileOnDisk('Guard.BT.txt', SCRIPT));
  await expectUnsaved(editor, false);
  await files.save();
  await expect(editor.page.getByText('There are no changes to save.')).toBeVisible();
  await remove(editor, 'Aim');
  expect((await files.download(() => files.save())).text).toBe(WITHOUT_AIM);
});

test('a broken script opens to be mended, and saves as it is with a warning', async ({ editor }) => {
  const broken = 'tree("Root")\n  sequence\n    Say("hello)\n';
  await editor.files.openScript(broken);
  await expect(editor.page.locator('.cm-content')).toContainText('Say("hello)');
  await expect(editor.panel('Problems')).toContainText('line 3');
  expect((await editor.files.download(() => editor.files.save())).text).toBe(broken);
  await editor.dismissAlert('still has an error', 'line 3');
});

test('a node that Panda lacks stops an export, and is named on saving', async ({ editor }) => {
  const { files } = editor;
  await files.openScript('tree("Root")\n  sequence\n    Watch\n    @retry(2)\n      Aim\n');
  await files.download(() => files.save());
  await editor.dismissAlert('cannot read', /retry/i);
  await runCommand(editor, 'export as panda');
  await editor
    .dialog('This cannot be exported as Panda BT script')
    .getByRole('button', { name: /retry/i })
    .click();
  await expect(editor.canvas.node('Retry')).toHaveAttribute('data-selected');
  await remove(editor, 'Retry');
  expect(await files.download(() => runCommand(editor, 'export as panda'))).toEqual({
    name: 'Project1.BT.txt',
    text: 'tree("Root")\n  sequence\n    Watch\n',
  });
  expect((await files.download(() => runCommand(editor, 'export C#'))).text).toMatch(/\[Task\]\s+.*Watch/);
});

test('under the command, Ctrl+S writes the script, and a companion only when there is need', async ({
  unopenedEditor: editor,
}) => {
  const path = await fileOnDisk('Guard.BT.txt', SCRIPT);
  await editor.files.served([path], async () => {
    await remove(editor, 'Aim');
    await editor.files.save();
    await expect.poll(contentOf(path)).toBe(WITHOUT_AIM);
    await expectUnsaved(editor, false);
    expect(await readdir(dirname(path))).toEqual(['Guard.BT.txt']);
    await editor.enter('Project name', 'Sentry');
    await expectUnsaved(editor, true);
    await editor.files.save();
    await expectUnsaved(editor, false);
    expect(await readdir(dirname(path))).toEqual(['Guard.BT.txt', 'Guard.tickwood.json']);
  });
  await editor.files.served([path], () => editor.files.expectOpen('Sentry'));
});

test('a served file that has gone counts as unsaved until it is back', async ({ page }) => {
  // The browser logs the server's refusals as errors, which the usual editor would count.
  const editor = new Editor(page);
  const path = await fileOnDisk('Guard.BT.txt', SCRIPT);
  await editor.files.served([path], async () => {
    await expectUnsaved(editor, false);
    await rename(path, `${path}.away`);
    await expectUnsaved(editor, true);
    await editor.files.save();
    const file = await editor.files.download(() => editor.button('Download', editor.alerts).click());
    expect(file).toEqual({ name: 'Guard.BT.txt', text: SCRIPT });
    await rename(`${path}.away`, path);
    await expectUnsaved(editor, false);
  });
});

test('a change on disk reloads, keeps breakpoints and can be undone', async ({ unopenedEditor: editor }) => {
  await editor.files.served([await fileOnDisk('Guard.BT.txt', SCRIPT)], async () => {
    await editor.canvas.select('Aim');
    await editor.press('F9');
    await fileOnDisk('Guard.BT.txt', SCRIPT.replace('Watch', 'Listen\r\n      Watch'));
    await expect(editor.canvas.node('Listen')).toBeVisible();
    await expect(editor.run.margin('Aim')).toHaveAttribute('aria-pressed', 'true');
    await expectUnsaved(editor, false);
    await editor.undo();
    await expect(editor.canvas.node('Listen')).toHaveCount(0);
    await expectUnsaved(editor, true);
  });
});

for (const [choice, chosen, other] of [
  ['Keep my version', WITHOUT_AIM, LISTENING],
  ['Use the disk’s version', LISTENING, WITHOUT_AIM],
] as const) {
  test(`when both sides changed, “${choice}” loses neither`, async ({ unopenedEditor: editor }) => {
    const { files, page } = editor;
    const path = await fileOnDisk('Guard.BT.txt', SCRIPT);
    await files.served([path], async () => {
      await remove(editor, 'Aim');
      await fileOnDisk('Guard.BT.txt', LISTENING);
      await editor.button(choice, editor.dialog('Changed on disk and here')).click();
      await expect(page.getByText('version is kept in Recent projects')).toBeVisible();
      expect(await contentOf(path)()).toBe(LISTENING);
      await files.save();
      await expectUnsaved(editor, false);
      expect(await contentOf(path)()).toBe(chosen);
      await files.status.click();
      await page.getByText('Copy from a conflict').click();
      await expect(editor.canvas.node(other === LISTENING ? 'Listen' : 'Watch')).toBeVisible();
      expect((await files.download(() => files.save())).text).toBe(other);
    });
  });
}

test('unsaved edits make closing ask, and are offered again on another port', async ({
  unopenedEditor: editor,
}) => {
  const { canvas, files, page } = editor;
  const path = await fileOnDisk('Guard.BT.txt', SCRIPT);
  const questions: string[] = [];
  page.on('dialog', (dialog) => void (questions.push(dialog.type()), dialog.accept()));
  await files.served([path], async () => {
    const backup = page.waitForResponse(
      (response) => !!response.request().postData()?.includes('"isUnsaved":true'),
    );
    await remove(editor, 'Aim');
    await backup;
  });
  expect(questions).toEqual(['beforeunload']);
  await files.served([path], async () => {
    await expect(editor.alerts).toContainText('your earlier edits');
    await expect(canvas.node('Aim')).toHaveCount(0);
    await files.save();
    await expect.poll(contentOf(path)).toBe(WITHOUT_AIM);
  });
});

for (const [size, padding] of [
  ['small', ''],
  ['large', `// ${'x'.repeat(100)}\r\n`.repeat(1000)],
]) {
  test(`what was being typed as a ${size} project closed is offered on another port`, async ({
    unopenedEditor: editor,
  }) => {
    const { canvas, files, page } = editor;
    const path = await fileOnDisk('Guard.BT.txt', SCRIPT + padding);
    const backups = () =>
      readdir(`${test.info().outputDir}-data/backups`, { recursive: true }).catch(() => []);
    await files.served([path], async () => {
      await canvas.select('Aim');
      await editor.field('Task name').fill('Shoot');
      const question = page.waitForEvent('dialog');
      const leaving = page.goto('about:blank');
      // The page runs no code while the browser asks.
      const dialog = await question;
      await expect.poll(async () => (await backups()).join()).toMatch(/\.json$/);
      await Promise.all([dialog.accept(), leaving]);
    });
    page.on('dialog', (dialog) => void dialog.accept());
    await files.served([path], () => expect(canvas.node('Shoot')).toBeVisible());
  });
}

test('text that a field refuses makes closing ask', async ({ editor }) => {
  const questions: string[] = [];
  editor.page.on('dialog', (dialog) => void (questions.push(dialog.type()), dialog.accept()));
  await editor.files.openScript(SCRIPT);
  await editor.canvas.select('Wait');
  await editor.page.getByRole('textbox', { name: /duration/i }).fill('abc def(');
  await editor.page.reload();
  expect(questions).toEqual(['beforeunload']);
});

test('text in a field survives a click on an outline row and a reload, and a note survives being cut', async ({
  editor,
}) => {
  const { canvas, files, page } = editor;
  await files.openScript(SCRIPT);
  const outline = await editor.openPanel('Outline');
  await canvas.select('Aim');
  await editor.field('Task name').fill('Shoot');
  await outline.getByText('Watch').click();
  await expect(canvas.node('Shoot')).toBeVisible();
  await editor.field('Task name').fill('Listen');
  await page.reload();
  await expect(canvas.node('Listen')).toBeVisible();

  await editor.press('Shift+N');
  await editor.field('Note').fill('Remember');
  await editor.press('Escape', 'ControlOrMeta+X');
  await expect(canvas.element.getByText('Remember')).toHaveCount(0);
  await editor.press('ControlOrMeta+V');
  await expect(canvas.element.getByText('Remember')).toBeVisible();
});

test('folding is no change to the file, and outlives a reload', async ({ editor }) => {
  await editor.files.openScript(SCRIPT);
  await editor.canvas.select('Sequence');
  await editor.press('e');
  await editor.page.reload();
  await expect(editor.canvas.nodes).toHaveCount(1);
  await expectUnsaved(editor, false);
});

test('a new XML project is saved as XML, with a notice of its errors', async ({ editor }) => {
  await runCommand(editor, 'New BehaviorTree.CPP project');
  await editor.files.expectOpen('Untitled');
  await editor.press('Tab');
  await editor.answer('Inverter');
  const { name, text } = await editor.files.download(() => editor.files.save());
  expect([name, text]).toEqual(['Untitled.xml', expect.stringContaining('<Inverter')]);
  await editor.dismissAlert('cannot read', 'Inverter');
});
