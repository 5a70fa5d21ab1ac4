// For a long run: TICKWOOD_RUNS=20000 npx vitest run laws
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { changedFiles } from '../../../files/file-list.ts';
import { pathsInFolder } from '../../../files/served.ts';
import { writeProjectJson } from '../../../model/json/write.ts';
import { openForGame } from '../game-project.ts';
import { readDocument } from './read-files.ts';
import { presentFiles, saveStatusOf } from './save-status.ts';
import { Machine } from './testing/machine.ts';
import { SCRIPTS, addStub, addTask, close, edit, editOnDisk, reload, step } from './testing/user.ts';

const SERVED = ['one', 'two'];
const IN_FOLDER = ['a', 'b', 'c'].map((name) => pathsInFolder('many', name));
const CHOSEN = ['three', 'four'];
const STRANGER = [{ name: 'Bat.txt', text: 'tree("Root")\n\tsequence\n\t\tFly\n' }];

/** Every piece of work is a task with a name of its own, which shows wherever that work is held. */
const workIn = (holder) => new Set(JSON.stringify(holder).match(/Work\d+/g));
const workOn = (page) => workIn(writeProjectJson(page.project.document.project));

function folderOf({ project }) {
  const { origin, handles } = project.saving.getState();
  return origin.served ?? handles?.folder;
}

class Model {
  /** By name: the folder that each piece of work was made for, and the page that made it. */
  work = new Map();
  /** Work that its own maker took back, or that another program wiped from the disk. */
  givenUp = new Set();

  constructor(seed) {
    this.machine = new Machine(
      Object.fromEntries([...SERVED, ...IN_FOLDER, ...CHOSEN].map((folder) => [folder, SCRIPTS])),
      seed,
    );
    this.machine.ports[0].folder = seed % 2 ? 'one' : 'many';
  }

  newWork(folder, page) {
    const name = `Work${this.work.size}`;
    this.work.set(name, { folder, page });
    return name;
  }

  takeStep(page, list) {
    const before = workOn(page);
    step(page, list);
    const after = workOn(page);
    for (const name of [...before].filter((had) => !after.has(had))) {
      const maker = this.work.get(name).page;
      if (maker === page) this.givenUp.add(name);
      else if (!this.givenUp.has(name))
        expect(this.holders(page), `${name}, which is not this tab's to undo`).toContain(name);
    }
  }

  async reopen(at, open) {
    const page = this.pages[at];
    // With full storage the browser asks, and this user stays.
    if (this.machine.ports[page.port].isFull) return;
    this.pages[at] = await open(page);
  }

  holders(leftOut) {
    const { disk, backups, downloads, ports, pages } = this.machine;
    const stored = ports.map(({ records, items }) => [
      [...records.values()].map(({ json }) => json),
      [...items.values()],
    ]);
    const open = [...pages].filter((page) => page !== leftOut).map((page) => [...workOn(page)]);
    return workIn([
      [...disk.values()],
      [...backups.values()].map(({ record }) => record?.json),
      downloads,
      stored,
      open,
    ]);
  }

  async check() {
    await this.machine.settle();
    const held = this.holders();
    expect(
      [...this.work.keys()].filter((name) => !held.has(name) && !this.givenUp.has(name)),
      'work that has vanished',
    ).toEqual([]);
    for (const { folder, files } of this.machine.writes.splice(0)) {
      const strays = [...workIn(files)].filter((name) => this.work.get(name).folder !== folder);
      expect(strays, `work from elsewhere, written to ${folder}`).toEqual([]);
    }
  }

  /** The status can only be as fresh as the last look. */
  async checkStatus(page) {
    await this.machine.settle();
    await page.tab.files.checkDisk(page.project);
    await this.machine.settle();
    if (saveStatusOf(page.project) !== 'file') return;
    const files = this.machine.disk.get(folderOf(page));
    expect(changedFiles(presentFiles(page.project), files), 'files said to be saved').toEqual([]);
    expect([...workOn(page)].filter((name) => !workIn(files).has(name))).toEqual([]);
  }
}

/** Each gets the model, a page and its position, and a small number to choose by. */
const ACTIONS = {
  'add a task': (model, page, _, n) => addTask(page, model.newWork(folderOf(page), page), n),
  'add a stub': (model, page) => addStub(page, model.newWork(folderOf(page), page)),
  rename: (_, page, __, n) => edit(page, (project) => ({ ...project, name: `Name${n}` })),
  undo: (model, page) => model.takeStep(page, 'past'),
  redo: (model, page) => model.takeStep(page, 'future'),
  store: (_, { tab }) => tab.store(),
  look: (model, page) => model.checkStatus(page),
  poll: (_, { tab, project }) => tab.files.checkDisk(project),
  save: (_, { tab, project }) => tab.files.save(project),
  answer: (_, { tab, project }, __, n) =>
    project.saving.getState().disk.kind === 'conflict' &&
    tab.files[['keepDiskVersion', 'keepEditorVersion', 'dismissConflict'][n % 3]](project),
  'click a notice': (_, { notices }, __, n) => notices[n % notices.length]?.action?.run(),
  'hide or show': (_, page) => {
    page.isHidden = !page.isHidden;
    return page.isHidden ? page.tab.prepareToClose() : page.tab.autosave.follow(page.project);
  },
  reload: (model, _, at) => model.reopen(at, reload),
  'new tab': (model, _, at, n) => model.reopen(at, (page) => (close(page), model.machine.open(n % 2))),
  'open files': (model, page, _, n) => {
    const files = model.machine.disk.get(CHOSEN[n % 2]);
    return page.tab.openFiles(readDocument(files), files, page.handlesOf(CHOSEN[n % 2]));
  },
  'switch project': (_, { tab }, __, n) => tab.openServed(IN_FOLDER[n % 3]).catch(() => undefined),
  'open a project of a chosen folder': (model, page, _, n) =>
    page.tab.openFound(
      pathsInFolder('chosen', CHOSEN[n % 2]),
      model.machine.disk.get(CHOSEN[n % 2]),
      page.handlesOf(CHOSEN[n % 2]),
    ),
  'open a recent project': async (_, { tab }, __, n) => {
    const entries = await tab.listProjects();
    if (entries.length > 0) await tab.openStored(entries[n % entries.length].id).catch(() => undefined);
  },
  'attach to a game': (_, { tab }, __, n) =>
    openForGame(tab, {
      game: 'game',
      id: `${n % 2}`,
      project: readDocument([SCRIPTS, STRANGER][n % 2]).project,
      isNamed: true,
    }),
  serve: ({ machine }, { port }, _, n) =>
    void (machine.ports[n < 4 ? port : 1 - port].folder = [...SERVED, undefined, 'many'][n % 4]),
  'edit on disk': (model, page, _, n) => {
    const folder = folderOf(page) ?? 'one';
    editOnDisk(model.machine, folder, model.newWork(folder), n % 2);
  },
  // Single moves seldom line up to a conflict that is answered and then saved.
  'save through a conflict': async (model, page, at, n) => {
    for (const action of ['add a task', 'edit on disk', 'poll', 'answer', 'save'])
      await ACTIONS[action](model, page, at, n);
  },
  'revert on disk': (model, page) => {
    const folder = folderOf(page) ?? 'one';
    for (const name of workIn(model.machine.disk.get(folder))) model.givenUp.add(name);
    model.machine.disk.set(folder, SCRIPTS);
  },
  'fill or empty storage': ({ machine }, { port }, _, n) => void (machine.ports[port].isFull = n === 0),
  'allow or deny writing': ({ machine }, _, __, n) => void (machine.allowsWriting = n > 1),
};

/** Between a browser's last read of a file and its write, no page can stop another program from changing it. */
const WAIT_FOR_QUIET = ['edit on disk', 'revert on disk', 'save through a conflict'];
const COMMON = [
  'add a task',
  'add a task',
  'add a task',
  'store',
  'store',
  'save',
  'save',
  'answer',
  'answer',
  'undo',
  'switch project',
  'look',
];

const moves = fc.array(
  fc.record({
    action: fc.constantFrom(...Object.keys(ACTIONS), ...COMMON),
    at: fc.nat(1),
    n: fc.nat(5),
    overlapsNext: fc.boolean(),
  }),
  { minLength: 1, maxLength: 60, size: 'max' },
);

test(
  'no work vanishes, none goes to another’s file, and “Saved to file” is true',
  { timeout: 600_000 },
  async () => {
    // Records are ordered by time, which must not depend on the machine's speed.
    let time = 0;
    vi.stubGlobal(
      'Date',
      class extends Date {
        static now = () => ++time;
      },
    );
    await fc.assert(
      fc.asyncProperty(fc.nat(), moves, async (seed, script) => {
        const model = new Model(seed);
        model.pages = [await model.machine.open(), await model.machine.open()];
        const errors = [];
        for (const { action, at, n, overlapsNext } of script) {
          const page = model.pages[at];
          if (
            WAIT_FOR_QUIET.includes(action) &&
            folderOf(page) !== page.project.saving.getState().origin.served
          )
            await model.check();
          const doing = Promise.resolve(ACTIONS[action](model, page, at, n));
          if (overlapsNext && !['reload', 'new tab', 'look', 'save through a conflict'].includes(action)) {
            doing.catch((error) => errors.push(error));
            await model.machine.delay();
          } else {
            await doing;
            await model.check();
          }
        }
        await model.check();
        expect(errors).toEqual([]);
        for (const page of model.pages) await model.checkStatus(page);
      }),
      // Shrinking a failure takes many minutes.
      { seed: 14, numRuns: Number(process.env.TICKWOOD_RUNS ?? 200), endOnFailure: true },
    );
  },
);
