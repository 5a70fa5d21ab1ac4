import { describe, expect, test } from 'vitest';
import { loadDialects } from '../../../dialects/loader.ts';
import { writeProjectJson } from '../../../model/json/write.ts';
import { allNodes } from '../../../model/lookup.ts';
import { followGame, openForGame, withIdsOf } from '../game-project.ts';
import { autopilotStore } from '../run/autopilot.ts';
import { readDocument } from './read-files.ts';
import { saveStatusOf } from './save-status.ts';
import { Machine } from './testing/machine.ts';
import { SCRIPTS, addTask, close, editOnDisk, reload, step, type } from './testing/user.ts';

await loadDialects();

const tasksOn = ({ project }) =>
  allNodes(project.document.project).flatMap(({ node }) => (node.type === 'task' ? [node.name] : []));
const textIn = ({ disk }, folder) => disk.get(folder)[0].text;
const statusOf = (page) => saveStatusOf(page.project);
const checkDisk = (page) => page.tab.files.checkDisk(page.project);
const save = (page) => page.tab.files.save(page.project);

async function serving(files = SCRIPTS) {
  const machine = new Machine({ one: files, two: files });
  machine.ports[0].folder = 'one';
  return { machine, port: machine.ports[0], page: await machine.open() };
}

async function stored(page, task) {
  addTask(page, task);
  await page.tab.store();
  await page.machine.settle();
}

test('the autopilot is on for a new file and after a reload, but not for a project stored without it', async () => {
  const isOn = ({ project }) => autopilotStore.of(project).getState().isOn;
  const { machine, port, page } = await serving();
  await stored(page, 'Mine');
  const reloaded = await reload(page);
  expect(isOn(reloaded)).toBe(true);
  close(reloaded);
  await machine.settle();
  const { items } = port;
  for (const [key, place] of items)
    if (key.startsWith('tickwood.place')) items.set(key, place.replace(',"autopilot":true', ''));
  expect(isOn(await machine.open())).toBe(false);
});

describe('when the command serves like files from another folder', () => {
  test.each([false, true])(
    'nothing goes there, and saving works again later (looked first: %s)',
    async (looks) => {
      const { machine, port, page } = await serving();
      await stored(page, 'Mine');
      port.folder = 'two';
      if (looks) await checkDisk(page);
      await save(page);
      expect([machine.writes, machine.downloads, statusOf(page)]).toEqual([[], [], 'unsaved']);
      expect(page.said).toContain('Not saved. The tickwood command no longer serves');
      port.folder = 'one';
      await checkDisk(page);
      expect(page.said).toBe('');
      await save(page);
      expect([textIn(machine, 'one'), statusOf(page)]).toEqual([expect.stringContaining('Mine'), 'file']);
    },
  );

  test('a reload keeps unsaved edits on screen, and offers the other files', async () => {
    const { machine, port, page } = await serving();
    addTask(page, 'Mine');
    port.folder = 'two';
    const again = await reload(page);
    expect(tasksOn(again)).toContain('Mine');
    again.notices.find(({ topic }) => topic === 'disk').action.run();
    await machine.settle();
    expect([again.project.saving.getState().origin.served, statusOf(again)]).toEqual(['two', 'file']);
  });
});

describe('unsaved edits to served files', () => {
  async function moveTo(machine, port) {
    machine.ports.forEach((other, at) => (other.folder = at === port ? 'one' : undefined));
    return machine.open(port);
  }

  test('make closing ask, until they are saved', async () => {
    const { page } = await serving();
    await stored(page, 'Mine');
    expect(page.tab.prepareToClose()).toBe(false);
    await save(page);
    expect(page.tab.prepareToClose()).toBe(true);
  });

  test('reach another port even if the tab closes at once', async () => {
    const { machine, page } = await serving();
    addTask(page, 'Last');
    close(page);
    expect(tasksOn(await moveTo(machine, 1))).toContain('Last');
  });

  test.each([0, 1])('are kept and mentioned on port %i when more files are served', async (port) => {
    const { machine, page } = await serving();
    await stored(page, 'Mine');
    close(page);
    machine.disk.set('one\ntwo', SCRIPTS);
    machine.ports[port].folder = 'one\ntwo';
    const wider = await machine.open(port);
    expect([tasksOn(wider), wider.said]).toEqual([
      ['Watch', 'Dash'],
      expect.stringContaining('Other unsaved edits'),
    ]);
    expect(JSON.stringify(await wider.tab.listProjects())).toContain('Mine');
    close(wider);
    expect(tasksOn(await moveTo(machine, 0))).toContain('Mine');
  });

  test('follow the files from port to port, and are not offered once saved', async () => {
    const { machine, page } = await serving();
    await stored(page, 'First');
    close(page);
    const second = await moveTo(machine, 1);
    expect([tasksOn(second), second.said]).toEqual([
      expect.arrayContaining(['First']),
      expect.stringContaining('earlier edits'),
    ]);
    await stored(second, 'Second');
    close(second);
    const third = await moveTo(machine, 0);
    expect(tasksOn(third)).toEqual(['Watch', 'First', 'Second', 'Dash']);
    await save(third);
    close(third);
    const fourth = await moveTo(machine, 1);
    expect([tasksOn(fourth), statusOf(fourth), fourth.said]).toEqual([tasksOn(third), 'file', '']);
    expect(machine.backups.size).toBe(0);
  });
});

describe('undo', () => {
  test('takes back only this tab’s work, and redo brings it back', async () => {
    const { machine, page } = await serving();
    const other = await machine.open();
    await stored(page, 'Mine');
    await stored(other, 'Theirs');
    step(page, 'past');
    await stored(page, 'Next');
    expect(tasksOn(other)).toEqual(['Watch', 'Theirs', 'Next', 'Dash']);
    step(other, 'past');
    step(other, 'future');
    expect(tasksOn(other)).toEqual(['Watch', 'Theirs', 'Next', 'Dash']);
  });

  test.each([false, true])('of a change on disk keeps that version (gone from disk: %s)', async (isGone) => {
    const { machine, page } = await serving();
    editOnDisk(machine, 'one', 'Theirs');
    await checkDisk(page);
    if (isGone) machine.disk.set('one', SCRIPTS);
    step(page, 'past');
    await save(page);
    expect(textIn(machine, 'one')).not.toContain('Theirs');
    expect(
      (await page.tab.listProjects()).filter(({ record }) => record.json.includes('Theirs')),
    ).toHaveLength(1);
  });
});

test('text with an error in a JSON project is unsaved, and a change on disk asks first', async () => {
  const json = { name: 'AI.tickwood.json', text: writeProjectJson(readDocument(SCRIPTS).project) };
  const { machine, page } = await serving([json]);
  type(page, '\t\tSay("unfinished\n');
  await save(page);
  expect([statusOf(page), page.said]).toEqual(['unsaved', expect.stringContaining('has an error')]);
  machine.disk.set('one', [{ ...json, text: json.text.replace('Watch', 'Listen') }]);
  await checkDisk(page);
  expect(page.project.saving.getState().disk.kind).toBe('conflict');
  await page.tab.files.keepDiskVersion(page.project);
  expect([tasksOn(page), statusOf(page)]).toEqual([['Listen', 'Dash'], 'file']);
  expect(JSON.stringify(await page.tab.listProjects())).toContain('unfinished');
});

test('the version that a conflict sets aside outlives a reload in that very moment', async () => {
  const { machine, page } = await serving();
  await stored(page, 'Mine');
  editOnDisk(machine, 'one', 'Theirs');
  await checkDisk(page);
  void page.tab.files.keepDiskVersion(page.project);
  expect(JSON.stringify(await (await reload(page)).tab.listProjects())).toContain('Mine');
});

test('the save that raises a JSON file’s version says so', async () => {
  const { page } = await serving([
    { name: 'AI.tickwood.json', text: writeProjectJson(readDocument(SCRIPTS).project) },
  ]);
  type(page, '// One\n');
  await save(page);
  expect(page.said).toMatch(/^Saved .* is now version 2, to hold the comments/);
  type(page, '// Two\n');
  await save(page);
  expect(page.said).toBe('Saved AI.tickwood.json.');
});

test.each(['e.tscn', 'e.xml', 'e.txt', 'e.json'])(
  'saving writes the first tree into an empty %s',
  async (name) => {
    const { machine, page } = await serving([{ name, text: '' }]);
    await checkDisk(page);
    expect(machine.writes).toEqual([]);
    await save(page);
    await checkDisk(page);
    expect([textIn(machine, 'one'), statusOf(page)]).toEqual([expect.stringMatching(/tree/i), 'file']);
    await save(page);
    expect([machine.writes.length, page.said]).toEqual([1, 'There are no changes to save.']);
  },
);

describe('files chosen in the browser', () => {
  const choose = (page, folder) => page.tab.openFiles(readDocument(SCRIPTS), SCRIPTS, page.handlesOf(folder));

  test('are written once that is allowed, though the change was downloaded before', async () => {
    const { machine, page } = await serving();
    await choose(page, 'two');
    addTask(page, 'Mine');
    machine.allowsWriting = false;
    await save(page);
    await checkDisk(page);
    expect([statusOf(page), tasksOn(page), machine.writes]).toEqual([
      'download',
      expect.arrayContaining(['Mine']),
      [],
    ]);
    machine.allowsWriting = true;
    await save(page);
    expect([statusOf(page), textIn(machine, 'two')]).toEqual(['file', expect.stringContaining('Mine')]);
  });

  test('are not mistaken for like files in another folder', async () => {
    const { machine, page } = await serving();
    const other = await machine.open();
    await choose(page, 'one');
    await machine.settle();
    await choose(other, 'two');
    expect(other.id).not.toBe(page.id);
  });
});

describe('attaching to a game', () => {
  const program = (id, files) => ({ game: 'game', id, project: readDocument(files).project, isNamed: true });
  const [own, stranger] = [
    program('1', SCRIPTS),
    program('2', [{ name: 'Bat.txt', text: 'tree("Root")\n\tFly\n' }]),
  ];

  test.each([false, true])(
    'comes back to the served project after another program’s (reloaded: %s)',
    async (reloads) => {
      let { machine, page } = await serving();
      await openForGame(page.tab, own);
      addTask(page, 'Mine');
      await openForGame(page.tab, stranger);
      expect(tasksOn(page)).toEqual(['Fly']);
      if (reloads) page = await reload(page);
      await openForGame(page.tab, own);
      await save(page);
      expect([textIn(machine, 'one'), machine.downloads]).toEqual([expect.stringContaining('Mine'), []]);
    },
  );

  test.each([
    [['first', 'second'], false],
    [['second'], true],
  ])('with %j running, takes a like tree for a version of the project: %s', async (running, isKept) => {
    const { page } = await serving();
    const { project } = page;
    const like = program(
      '1',
      SCRIPTS.with(1, { ...SCRIPTS[1], text: SCRIPTS[1].text.replace('Dash', 'Bite') }),
    );
    const games = running.map((id) => ({ id, name: id, agents: [{ program: '1' }] }));
    await openForGame(page.tab, { ...own, game: 'first', isNamed: false }, games);
    await openForGame(page.tab, { ...like, game: 'second', isNamed: false }, games);
    expect(page.project === project).toBe(isKept);
  });

  test('stays in the project for an agent that has chosen another of its trees', async () => {
    const { page } = await serving();
    const { project } = page;
    const games = [{ id: 'game', name: 'game', agents: [{ program: '1' }, { program: '2' }] }];
    await openForGame(page.tab, own, games);
    addTask(page, 'Mine');
    await openForGame(page.tab, { ...own, id: '2', project: { ...own.project, entry: 'Flee' } }, games);
    expect(page.project).toBe(project);
  });

  test('keeps a saved tree that is newer than the game’s', async () => {
    const { page } = await serving();
    addTask(page, 'Mine');
    await save(page);
    const { project } = page;
    await openForGame(page.tab, own);
    expect(page.project).toBe(project);
  });

  test('follows a restarted game’s changed tree, though its ids count positions', async () => {
    const newer = readDocument(
      SCRIPTS.with(0, { ...SCRIPTS[0], text: SCRIPTS[0].text.replace('Watch', 'Listen\n\t\tWatch') }),
    ).project;
    const idOfWatch = (project) => allNodes(project).find(({ node }) => node.name === 'Watch').node.id;
    expect(idOfWatch(own.project)).not.toBe(idOfWatch(newer));
    expect(idOfWatch(withIdsOf(newer, own.project))).toBe(idOfWatch(newer));
    const page = await new Machine({}).open();
    await openForGame(page.tab, own);
    followGame(page.project, { ...own, project: newer });
    expect([tasksOn(page), idOfWatch(page.project.document.project)]).toEqual([
      ['Listen', 'Watch', 'Dash'],
      idOfWatch(own.project),
    ]);
  });
});

test("the command's options are shown, but neither stored nor saved", async () => {
  const machine = new Machine({ one: SCRIPTS });
  machine.ports[0].folder = 'one';
  machine.overrides = { set: [{ name: 'laps', value: '2' }] };
  const keysOn = ({ project }) => project.document.project.blackboard;
  const laps = [{ key: 'laps', value: 2 }];
  const page = await reload(await machine.open());
  machine.disk.set(
    'one',
    SCRIPTS.map((file) => ({ ...file, text: `${file.text}\n` })),
  );
  await checkDisk(page);
  expect(page.said).toContain('Reloaded');
  await save(page);
  await page.tab.store();
  expect([keysOn(page), statusOf(page), machine.writes]).toEqual([laps, 'file', []]);
  expect(JSON.stringify([...machine.ports[0].records])).not.toContain('laps');
  addTask(page, 'Mine');
  await save(page);
  expect(JSON.stringify(machine.disk.get('one'))).toContain('Mine');
  expect(JSON.stringify([machine.disk.get('one'), ...machine.ports[0].records])).not.toContain('laps');
  expect([keysOn(await reload(page)), keysOn(await machine.open())]).toEqual([laps, laps]);
});
