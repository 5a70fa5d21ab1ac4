import { expect, test } from 'vitest';
import { pathsInFolder } from '../../../files/served.ts';
import { allNodes } from '../../../model/lookup.ts';
import { openForGame } from '../game-project.ts';
import { readDocument } from './read-files.ts';
import { Machine } from './testing/machine.ts';
import { SCRIPTS, addTask, close, editOnDisk, reload } from './testing/user.ts';

const tasksOn = ({ project }) => allNodes(project.document.project).map(({ node }) => node.name);
const save = (page) => page.tab.files.save(page.project);
const PATHS = ['a', 'b', 'c', 'd', 'e', 'f'].map((name) => pathsInFolder('many', name));
const pathsOf = ({ project }) => project.saving.getState().origin.served;
const unsavedOn = async ({ tab }) =>
  (await tab.workIn('many')).flatMap(({ record }) => (record.isUnsaved ? [record.served] : []));
const ownFiles = (paths) => [{ ...SCRIPTS[0], name: `${paths.at(-1)}.txt` }, SCRIPTS[1]];
function folderMachine() {
  const machine = new Machine(Object.fromEntries(PATHS.map((paths) => [paths, ownFiles(paths)])));
  for (const port of machine.ports) port.folder = 'many';
  return machine;
}

test('edits outlast any number of switches, and reach another port only once', async () => {
  const machine = folderMachine();
  const page = await machine.open();
  addTask(page, 'Mine');
  for (const paths of [...PATHS, PATHS[0]]) await page.tab.openServed(paths);
  await machine.settle();
  expect([tasksOn(page), await unsavedOn(page)]).toEqual([expect.arrayContaining(['Mine']), [PATHS[0]]]);
  expect(machine.ports[0].records.size).toBe(PATHS.length);
  const other = await machine.open(1);
  expect([tasksOn(other), await unsavedOn(page)]).toEqual([tasksOn(page), [PATHS[0]]]);
  await save(other);
  expect([machine.writes.map(({ folder }) => folder), await unsavedOn(other)]).toEqual([[PATHS[0]], []]);
});

test('each tab reloads to its own project, and a new tab gets the one used last', async () => {
  const machine = folderMachine();
  const tabs = [await machine.open(), await machine.open()];
  for (const [at, { tab }] of tabs.entries()) await tab.openServed(PATHS[at + 2]);
  await machine.settle();
  const pages = [await reload(tabs[0]), await reload(tabs[1]), await machine.open()];
  expect(pages.map(pathsOf)).toEqual([PATHS[2], PATHS[3], PATHS[3]]);
});

test('a project says when another has unsaved edits to a file that they share', async () => {
  const page = await folderMachine().open();
  for (const position of [0, 1]) {
    await page.tab.openServed(PATHS[0]);
    addTask(page, 'Mine', position);
    await page.tab.openServed(PATHS[1]);
    await page.machine.settle();
    expect(page.said.includes('“a” has unsaved edits to Flee.txt')).toBe(position === 1);
  }
});

test('unsaved edits follow a file that is renamed on disk', async () => {
  const machine = folderMachine();
  const page = await machine.open();
  addTask(page, 'Mine', 1);
  machine.disk.set(PATHS[0], ownFiles(PATHS[0]).with(1, { ...SCRIPTS[1], name: 'lib/Run.txt' }));
  await page.tab.files.checkDisk(page.project);
  await page.tab.files.keepEditorVersion(page.project);
  await save(page);
  expect(machine.disk.get(PATHS[0]).slice(1)).toMatchObject([
    { name: 'lib/Run.txt', text: expect.stringContaining('Mine') },
  ]);
});

test('attaching to a game opens the project that has its name', async () => {
  const machine = folderMachine();
  editOnDisk(machine, PATHS[4], 'Own');
  const page = await machine.open();
  const { project } = readDocument(machine.disk.get(PATHS[4]));
  await openForGame(page.tab, { game: 'game', id: '1', project, isNamed: true });
  expect(pathsOf(page)).toBe(PATHS[4]);
});

test('unsaved edits to the folder as one project come back, and are saved', async () => {
  const machine = new Machine({ one: SCRIPTS });
  machine.ports[0].folder = 'one';
  const page = await machine.open();
  addTask(page, 'Mine');
  await page.tab.store();
  close(page);
  machine.backups.clear();
  for (const record of machine.ports[0].records.values()) delete record.isUnsaved;
  machine.disk.set(pathsInFolder('one', 'AI.txt'), SCRIPTS);
  const next = await machine.open();
  expect(await next.tab.workIn('one')).toMatchObject([{ record: { isUnsaved: true } }]);
  await save(next);
  expect(machine.disk.get('one')[0].text).toContain('Mine');
});
