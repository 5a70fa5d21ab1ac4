// A model of everything around a tab: a disk, the command on two ports, and a browser's storage for each port.
import { createStore } from 'zustand/vanilla';
import { advanceRandom, randomAt } from '../../../../engine/random.ts';
import { changedFiles, withFiles } from '../../../../files/file-list.ts';
import { folderOfPaths, nameInFolder, sharesPath } from '../../../../files/served.ts';
import { OpenProject, blankDocument } from '../../open-project.ts';
import { Tab } from '../../tab.ts';
import { ServerGone } from '../ports.ts';

const COMPANION = 'AI.tickwood.json';

function itemsOf(map) {
  return {
    get: (key) => (map.has(key) ? JSON.parse(map.get(key)) : undefined),
    set: (key, value) => !!map.set(key, JSON.stringify(value)),
    remove: (key) => void map.delete(key),
    keys: () => [...map.keys()],
  };
}

export class Machine {
  /** The files of each folder. */
  disk = new Map();
  backups = new Map();
  downloads = [];
  /** Every write that a page made. */
  writes = [];
  /** For each port: the folder that is served there, if the command is running, and what the browser keeps for it. */
  ports = [0, 1].map(() => ({
    folder: undefined,
    records: new Map(),
    items: new Map(),
    handles: new Map(),
    lock: Promise.resolve(),
    isFull: false,
  }));
  pages = new Set();
  allowsWriting = true;
  /** The command's options. */
  overrides;
  #random;
  #served = new Map();

  constructor(folders, seed = 1) {
    for (const [folder, files] of Object.entries(folders)) this.disk.set(folder, files);
    this.#random = seed;
  }

  /** Waits until no page has anything left to do. Every delay here is made of microtasks. */
  settle() {
    return new Promise((resume) => setImmediate(resume));
  }

  async delay() {
    this.#random = advanceRandom(this.#random);
    for (let turn = randomAt(this.#random) ** 3 * 60; turn > 0; turn--) await Promise.resolve();
  }

  write(folder, files) {
    this.writes.push({ folder, files });
    this.disk.set(folder, withFiles(this.disk.get(folder), files));
  }

  /** A folder with several projects has them on the disk under their paths. */
  served(port, wanted) {
    const given = this.ports[port].folder;
    if (given === undefined) throw new ServerGone('The command has stopped.');
    const inside = [...this.disk.keys()].filter((paths) => folderOfPaths(paths) === given);
    const isOwn = inside.includes(wanted) || (wanted === given && this.disk.has(given));
    const folder = isOwn ? wanted : (inside[0] ?? given);
    const files = this.disk.get(folder);
    const companion = files.some(({ name }) => name === COMPANION) ? undefined : COMPANION;
    if (this.#served.get(folder)?.files !== files)
      this.#served.set(folder, {
        paths: folder,
        folder: inside[0] && given,
        files,
        companion,
        overrides: this.overrides,
      });
    return this.#served.get(folder);
  }

  /** A new tab or, given the session storage of an earlier one, a reload. */
  async open(port = 0, tabItems = new Map()) {
    const page = new Page(this, port, tabItems);
    this.pages.add(page);
    await page.tab.start(this.ports[port].folder !== undefined, async () => blankDocument());
    return page;
  }
}

export class Page {
  notices = [];
  isClosed = false;
  #onClose;
  #closed = new Promise((resolve) => (this.#onClose = resolve));

  constructor(machine, port, tabItems) {
    Object.assign(this, { machine, port, tabItems });
    const browser = machine.ports[port];
    const later = (act) => this.#later(act);
    const backUp = (backup) => {
      machine.served(port);
      if (backup.record || backup.movedAt) machine.backups.set(backup.id, JSON.parse(JSON.stringify(backup)));
      else machine.backups.delete(backup.id);
    };
    const ports = {
      records: {
        get: later((id) => structuredClone(browser.records.get(id))),
        all: later(() => structuredClone([...browser.records])),
        replace: later((id, value, accepts) => {
          if (browser.isFull && value) throw new DOMException('No room', 'QuotaExceededError');
          if (!accepts(browser.records.get(id))) return false;
          if (value === undefined) browser.records.delete(id);
          else browser.records.set(id, structuredClone(value));
          for (const other of machine.pages)
            if (other !== this && other.port === port && !other.isHidden && other.id === id)
              void other.tab.autosave.follow(other.project);
          return true;
        }),
      },
      localItems: itemsOf(browser.items),
      tabItems: itemsOf(tabItems),
      server: {
        read: later((paths) => machine.served(port, paths)),
        write: later((writes, seen) => {
          if (machine.served(port, seen.paths) !== seen) return false;
          machine.write(
            seen.paths,
            writes.map(({ file }) => file),
          );
          return true;
        }),
        list: later(() => ({
          folder: browser.folder,
          projects: [...machine.disk].flatMap(([paths, files]) => {
            const name = nameInFolder(paths, browser.folder);
            return name ? [{ name, files: files.map((file) => file.name) }] : [];
          }),
        })),
        backups: later(() =>
          [...machine.backups.values()].filter(({ paths }) =>
            sharesPath(paths, machine.served(port).folder ?? browser.folder),
          ),
        ),
        // What a closing page sends arrives even though the page has gone.
        backUp: async (backup, isClosing) => (isClosing ? backUp : later(backUp))(backup),
      },
      loadHandles: later((id) =>
        browser.handles.has(id) ? this.handlesOf(browser.handles.get(id)) : undefined,
      ),
      removeHandles: later((id) => void browser.handles.delete(id)),
      download: (files) => void machine.downloads.push(...files),
      saveByDownload: async (files) => void machine.downloads.push(...files),
      withLock: (task) => {
        const turn = browser.lock.then(() => this.isClosed || Promise.race([task(), this.#closed]));
        browser.lock = turn.catch(() => undefined);
        return turn.then(later(() => undefined));
      },
      notify: (tone, text, action, topic = tone) => {
        ports.withdrawNotice(topic);
        this.notices.push({ tone, text, action, topic });
      },
      withdrawNotice: (topic) => {
        this.notices = this.notices.filter((notice) => topic !== undefined && notice.topic !== topic);
      },
      finishTyping() {},
      confirmLeaving: async () => false,
      onLoaded() {},
    };
    this.tab = new Tab(
      ports,
      createStore(() => ({ open: new OpenProject(blankDocument()) })),
    );
  }

  get project() {
    return this.tab.project;
  }

  get id() {
    return this.project.saving.getState().id;
  }

  get said() {
    return this.notices.map(({ text }) => text).join('\n');
  }

  /** As a dialog gives them for the folder's scripts. A new companion has none. */
  handlesOf(folder) {
    const { machine } = this;
    return {
      folder,
      read: this.#later((files) =>
        files.map((known) => machine.disk.get(folder).find(({ name }) => name === known.name) ?? known),
      ),
      permit: this.#later((files) => files.filter(({ name }) => machine.allowsWriting && name !== COMPANION)),
      write: this.#later((files) => machine.write(folder, changedFiles(files, machine.disk.get(folder)))),
      isSameAs: this.#later((other) => other.folder === folder),
      storeFor: this.#later((id) => void machine.ports[this.port].handles.set(id, folder)),
    };
  }

  /** Nothing that it has begun goes any further. */
  close() {
    this.isClosed = true;
    this.machine.pages.delete(this);
    this.#onClose();
  }

  /** The call happens after a while, and its answer comes after another, unless the page has closed. */
  #later(act) {
    const wait = async () => {
      await this.machine.delay();
      if (this.isClosed) await new Promise(() => {});
    };
    return async (...args) => {
      await wait();
      const result = act(...args);
      await wait();
      return result;
    };
  }
}
