import { AxeBuilder } from '@axe-core/playwright';
import { boxOf } from './drivers/canvas.ts';
import { Editor } from './drivers/editor.ts';
import { fileOnDisk } from './drivers/files.ts';
import { expect, test } from './drivers/test.ts';

const SCRIPT =
  'tree("Root")\n  sequence\n    Watch\n    Aim\n    tree("Flee")\ntree("Flee")\n  sequence\n    Turn\n    Dash\n';

const rename = (editor: Editor, name: string) => editor.enter('Project name', name);
const saved = (editor: Editor) =>
  expect(editor.files.status).toHaveText(/(to file|(Saved|kept) in browser)$/);
const dialog = ({ page }: Editor) => page.getByRole('dialog');
const rows = (editor: Editor) => dialog(editor).getByRole('listitem');

async function remove(editor: Editor, title: string) {
  await editor.canvas.select(title);
  await editor.press('Delete');
}

async function reload(editor: Editor) {
  await editor.page.reload();
  await expect(editor.canvas.treeName).toBeVisible();
}

async function newTab({ page }: Editor) {
  const tab = new Editor(await page.context().newPage());
  await tab.visit(page.url());
  return tab;
}

async function expectListed(editor: Editor, ...names: string[]) {
  await saved(editor);
  await editor.files.status.click();
  if (names.length === 0) await expect(dialog(editor)).toContainText('Nothing yet');
  await expect(rows(editor).locator('.project-title')).toHaveText(names);
}

async function openSaved(editor: Editor) {
  await editor.files.openScript(SCRIPT);
  await saved(editor);
}

/** Until the page is reloaded, no write to IndexedDB lands or ends. */
async function stallWrites({ page }: Editor) {
  await page.evaluate(() => {
    IDBObjectStore.prototype.get = () => ({}) as IDBRequest;
  });
}

/** Merges the patch into the stored project of that name, and gives the record. */
function storedRecord({ page }: Editor, name: string, patch = {}) {
  return page.evaluate(
    async (wanted) => {
      const done = <Value>(request: IDBRequest<Value>) =>
        new Promise<Value>((resolve) => request.addEventListener('success', () => resolve(request.result)));
      const database = await done(indexedDB.open('tickwood'));
      const store = database.transaction('projects', 'readwrite').objectStore('projects');
      const [keys, records] = await Promise.all([done(store.getAllKeys()), done(store.getAll())]);
      const index = records.findIndex((record) => record.name === wanted.name);
      const record = { ...records[index], ...wanted.patch };
      await done(store.put(record, keys[index]));
      return record;
    },
    { name, patch },
  );
}

test('a reload keeps the last edit even if IndexedDB never got it', async ({ editor }) => {
  await openSaved(editor);
  await stallWrites(editor);
  await remove(editor, 'Aim');
  const before = await editor.files.exportText();
  await reload(editor);
  expect(await editor.files.exportText()).toBe(before);
  await expectListed(editor, 'Project1');
  expect(await storedRecord(editor, 'Project1')).toMatchObject({
    json: before,
    sources: [{ text: SCRIPT }],
  });
});

test('an edit made just before a tab closes is in the next tab', async ({ editor }) => {
  await openSaved(editor);
  const closing = await newTab(editor);
  await stallWrites(closing);
  await rename(closing, 'Last words');
  await closing.page.goto('about:blank');
  await (await newTab(editor)).files.expectOpen('Last words');
});

test('a reload keeps breakpoints, the tree in view, the selection and the viewport', async ({ editor }) => {
  await openSaved(editor);
  await editor.treeRow('Flee').click();
  await editor.canvas.select('Dash');
  await editor.press('F9');
  const fitted = await boxOf(editor.canvas.node('Dash'));
  await editor.button('Zoom out', editor.page).click();
  await expect.poll(() => boxOf(editor.canvas.node('Dash'))).not.toEqual(fitted);
  const zoomed = await boxOf(editor.canvas.node('Dash'));
  await reload(editor);
  await expect(editor.canvas.node('Dash')).toHaveAttribute('data-selected');
  await expect(editor.run.margin('Dash')).toHaveAttribute('aria-pressed', 'true');
  // Panels lay out to a fraction of a pixel that depends on which were open before.
  await expect
    .poll(() => boxOf(editor.canvas.node('Dash')))
    .toEqual({ ...zoomed, x: expect.closeTo(zoomed.x, 1) });
});

test('playing and moving the view do not write the project', async ({ editor }) => {
  await openSaved(editor);
  const before = await storedRecord(editor, 'Project1');
  await editor.button('Zoom out', editor.page).click();
  await editor.run.playPast(60);
  expect(await storedRecord(editor, 'Project1')).toEqual(before);
});

test('each tab returns to its own project, and a new tab to the latest', async ({ editor }) => {
  await openSaved(editor);
  const other = await newTab(editor);
  await other.files.expectOpen('Project1');
  await other.files.newProject();
  await rename(other, '巡回');
  await saved(other);
  await (await newTab(editor)).files.expectOpen('巡回');
  await reload(editor);
  await editor.files.expectOpen('Project1');
});

test('untouched projects and reopened files do not clutter the list', async ({ editor }) => {
  await editor.files.newProject();
  await reload(editor);
  await editor.files.expectOpen('Untitled');
  await expectListed(editor);
  await editor.press('Escape');
  const file = await fileOnDisk('Sentry.BT.txt', SCRIPT);
  for (let time = 0; time < 2; time++) {
    await editor.files.choose(file);
    await editor.files.expectOpen('Sentry');
    await editor.files.newProject();
  }
  await expectListed(editor, 'Sentry');
});

test('New keeps the edited project, with a way back', async ({ editor }) => {
  await rename(editor, 'Mine');
  await editor.files.newProject();
  await expect(editor.page.getByText('“Mine” is kept in Recent projects.')).toBeVisible();
  await editor.button('Go back', editor.page).click();
  await editor.files.expectOpen('Mine');
});

test('the list opens, downloads and, once confirmed, deletes', async ({ editor }) => {
  await openSaved(editor);
  const text = await editor.files.exportText();
  await openSaved(editor);
  await expectListed(editor, 'Project2', 'Project1');
  await expect(rows(editor).first()).toContainText('7 nodes');
  expect((await new AxeBuilder({ page: editor.page }).include('.dialog').analyze()).violations).toEqual([]);
  const click = (name: string) => editor.button(name, dialog(editor)).click();
  expect(await editor.files.download(() => click('Download Project1'))).toEqual({
    name: 'Project1.tickwood.json',
    text,
  });
  await click('Delete Project1');
  await click('Keep Project1');
  await click('Delete Project2');
  await click('Delete for good');
  await expect(rows(editor)).toHaveCount(1);
  await rows(editor).getByText('Project1').click();
  await editor.files.expectOpen('Project1');
  await reload(editor);
  await expectListed(editor, 'Project1');
});

test('an idle tab follows the other, and can carry on', async ({ editor }) => {
  await openSaved(editor);
  const other = await newTab(editor);
  await remove(other, 'Aim');
  await expect(editor.canvas.node('Aim')).toHaveCount(0);
  await rename(editor, 'Shared');
  await other.files.expectOpen('Shared');
  await expectListed(other, 'Shared');
});

test('the way back keeps the run though another tab has edited, and Undo leaves that edit alone', async ({
  editor,
}) => {
  await openSaved(editor);
  await remove(editor, 'Watch');
  await saved(editor);
  await editor.run.click('Step tick');
  const other = await newTab(editor);
  await editor.canvas.select('Sequence');
  await editor.button('See it run', editor.inspector).click();
  await editor.files.expectOpen('Node tour');
  await remove(other, 'Aim');
  await saved(other);
  await editor.button('Go back', editor.page.locator('.notices')).click();
  await editor.run.expectTick(1);
  await expect(editor.canvas.node('Aim')).toHaveCount(0);
  await editor.undo();
  await expect(editor.canvas.node('Watch')).toBeVisible();
  await expect(editor.canvas.node('Aim')).toHaveCount(0);
});

test('two tabs that disagree keep both versions', async ({ editor, context }) => {
  await context.addInitScript(() => void (BroadcastChannel.prototype.postMessage = () => undefined));
  await openSaved(editor);
  const other = await newTab(editor);
  await rename(other, 'Theirs');
  await saved(other);
  await rename(editor, 'Mine');
  await editor.dismissAlert('Both versions are kept');
  await reload(editor);
  await editor.files.expectOpen('Mine');
  await expectListed(editor, 'Mine', 'Theirs');
  await expect(rows(editor).first()).toContainText('Copy from a conflict');
});

test('an edit recovered on reload does not overwrite another tab’s', async ({ editor }) => {
  await openSaved(editor);
  const other = await newTab(editor);
  await stallWrites(editor);
  await rename(editor, 'Mine');
  await rename(other, 'Theirs');
  await saved(other);
  await reload(editor);
  await editor.dismissAlert('Both versions are kept');
  await editor.files.expectOpen('Mine');
  await other.files.expectOpen('Theirs');
  await other.files.status.click();
  await expect(rows(other)).toHaveCount(2);
});

test('full storage is announced, asks before leaving, and recovers', async ({ editor }) => {
  await openSaved(editor);
  const makeRoom = await editor.page.evaluateHandle(() => {
    const put = Object.getOwnPropertyDescriptor(IDBObjectStore.prototype, 'put')!;
    IDBObjectStore.prototype.put = () => {
      throw new DOMException('No room', 'QuotaExceededError');
    };
    return () => void Object.defineProperty(IDBObjectStore.prototype, 'put', put);
  });
  await rename(editor, 'Precious');
  await expect(editor.alerts).toContainText('storage is full');
  const { text } = await editor.files.download(() => editor.button('Download', editor.alerts).click());
  expect(JSON.parse(text).name).toBe('Precious');
  await editor.button('New project').click();
  await editor.button('Cancel', dialog(editor)).click();
  await editor.files.expectOpen('Precious');
  await makeRoom.evaluate((restore) => restore());
  await editor.files.status.click();
  await expectListed(editor, 'Precious');
});

test('with all storage blocked, the editor says so and works', async ({ unopenedEditor: editor }) => {
  await editor.page.addInitScript(() => {
    for (const name of ['indexedDB', 'localStorage', 'sessionStorage']) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException('Denied', 'SecurityError');
        },
      });
    }
  });
  await editor.visit('./');
  await editor.dismissAlert('storage is blocked');
  await editor.files.openScript(SCRIPT);
  await rename(editor, 'Precious');
  await editor.run.playPast(1);
  await editor.button('New project').click();
  const leave = editor.button('Download and continue', dialog(editor));
  expect((await editor.files.download(() => leave.click())).name).toBe('Precious.tickwood.json');
  await editor.files.expectOpen('Untitled');
});

for (const [kind, patch, reason] of [
  ['too new', { version: 99 }, 'newer Tickwood'],
  ['damaged', { sources: 7 }, 'Damaged'],
  ['cut short', { json: '{"format": "tickwood", ' }, 'line 1'],
] as const) {
  test(`a record that is ${kind} is kept, and can be downloaded`, async ({ editor }) => {
    await openSaved(editor);
    const record = await storedRecord(editor, 'Project1', patch);
    await reload(editor);
    await expect(editor.alerts).toContainText(reason);
    const { text } = await editor.files.download(() => editor.button('Download', editor.alerts).click());
    expect(text).toBe('json' in patch ? patch.json : JSON.stringify(record, undefined, 2));
    await rename(editor, 'Next');
    await expectListed(editor, 'Next', 'Project1');
    expect(await storedRecord(editor, 'Project1')).toEqual(record);
  });
}

test('served files keep their edits, and a new tab says so', async ({ unopenedEditor: editor }) => {
  await editor.files.served([await fileOnDisk('Sentry.BT.txt', SCRIPT)], async () => {
    await rename(editor, 'Edited');
    await reload(editor);
    await editor.files.expectOpen('Edited');
    const other = await newTab(editor);
    await other.files.expectOpen('Edited');
    await other.button('Open the disk’s version', other.alerts).click();
    await other.files.expectOpen('Sentry');
    await expect(other.page.getByText('Your version is kept')).toBeVisible();
    await other.files.status.click();
    await expect(rows(other).filter({ hasText: 'Copy from a conflict' })).toContainText('Edited');
  });
});

test('a crash is contained, and the project can still be exported', async ({ page }) => {
  const editor = new Editor(page);
  await editor.visit('./');
  await openSaved(editor);
  const mend = await page.evaluateHandle(() => {
    const format = Object.getOwnPropertyDescriptor(Number.prototype, 'toLocaleString')!;
    const value = () => {
      throw new Error('Out of order');
    };
    Reflect.defineProperty(Number.prototype, 'toLocaleString', { value });
    return () => void Reflect.defineProperty(Number.prototype, 'toLocaleString', format);
  });
  await editor.run.click('Step tick');
  const failure = editor.alerts.filter({ hasText: 'Out of order' });
  const { name } = await editor.files.download(() => editor.button('Export JSON', failure).first().click());
  expect(name).toBe('Project1.tickwood.json');
  await mend.evaluate((restore) => restore());
  for (let left = await failure.count(); left > 0; left--)
    await editor.button('Try again', failure).first().click();
  await editor.run.expectTick(1);
});
