import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { createInterface } from 'node:readline';
import { buffer } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { expect, test } from '@playwright/test';
import type { Editor } from './editor.ts';
import { middleOf } from './places.ts';

export interface ExportedNode {
  type: string;
  name?: string;
  label?: string;
  comment?: string;
  args?: unknown[];
  children?: ExportedNode[];
}

export interface ExportedProject {
  trees: { name: string; root?: ExportedNode | null; loose?: ExportedNode[] }[];
  [key: string]: unknown;
}

/** Writes a file in the running test's own folder, and gives its path. */
export async function fileOnDisk(name: string, content: string | Uint8Array) {
  const path = test.info().outputPath(name);
  await writeFile(path, content);
  return path;
}

export const CLI = fileURLToPath(new URL('../../dist/cli/tickwood.js', import.meta.url));

function shapeOf({ type, name, children = [] }: ExportedNode): string {
  return (name ?? type) + (children.length > 0 ? `(${children.map(shapeOf).join(' ')})` : '');
}

/** Chromium silently drops a page's downloads past this many in this time. */
const DOWNLOAD_BURST = { most: 10, ms: 1050 };

export class Files {
  readonly #editor: Editor;
  readonly #downloadTimes: number[] = [];
  #opened = 0;

  constructor(editor: Editor) {
    this.#editor = editor;
  }

  async newProject() {
    await this.#editor.button('New project').click();
    await expect(this.#editor.canvas.nodes).toHaveCount(0);
  }

  async openExample(title: string) {
    await this.#editor.button('Examples').click();
    await this.#editor.dialog('Examples').getByText(title, { exact: true }).click();
    await this.expectOpen(title);
  }

  async openScript(script: string) {
    await this.#open('BT.txt', script);
  }

  /** For what a script cannot hold, such as labels and a blackboard. */
  async openProject(project: ExportedProject) {
    await this.#open('tickwood.json', JSON.stringify({ format: 'tickwood', version: 1, ...project }));
  }

  /** Each file gets a name of its own, by which to tell that it has opened. */
  async #open(extension: string, content: string) {
    const name = `Project${++this.#opened}`;
    await this.choose(await fileOnDisk(`${name}.${extension}`, content));
    await this.expectOpen(name);
  }

  async expectOpen(projectName: string) {
    await expect(this.#editor.field('Project name')).toHaveValue(projectName);
  }

  /** Visits `tickwood FILE…` for as long as the journey lasts. */
  async served(paths: string[], journey: () => Promise<void>) {
    const command = spawn(process.execPath, [CLI, ...paths, '--port', '0', '--no-open'], {
      stdio: ['ignore', 'pipe', 'ignore'],
      env: { ...process.env, TICKWOOD_DATA: `${test.info().outputDir}-data` },
    });
    try {
      const [firstLine] = (await once(createInterface(command.stdout), 'line')) as [string];
      await this.#editor.visit(/http:\S+/.exec(firstLine)![0]);
      await journey();
      // A page that outlived its server would log its failed requests.
      for (const page of this.#editor.page.context().pages()) await page.goto('about:blank');
    } finally {
      command.kill();
    }
  }

  get status() {
    return this.#editor.toolbar.locator('.save-status');
  }

  async save() {
    await this.#editor.press('ControlOrMeta+S');
  }

  /** Picks the files as in a browser that cannot write back to them: no test can work the other dialog. */
  async choose(...paths: string[]) {
    await this.#editor.page.evaluate(() => Reflect.deleteProperty(window, 'showOpenFilePicker'));
    const dialog = this.#editor.page.waitForEvent('filechooser');
    await this.#editor.button('Open files…').click();
    await (await dialog).setFiles(paths);
  }

  /** Drops the files on the canvas, by the way that a drag from the desktop enters the browser. */
  async drop(...paths: string[]) {
    const { page } = this.#editor;
    const point = await middleOf(({ canvas }) => canvas.element)(this.#editor);
    const drag = { ...point, data: { items: [], files: paths, dragOperationsMask: 1 } };
    const browser = await page.context().newCDPSession(page);
    await browser.send('Input.dispatchDragEvent', { type: 'dragEnter', ...drag });
    await browser.send('Input.dispatchDragEvent', { type: 'dragOver', ...drag });
    await expect(page.getByText('Drop to open', { exact: true })).toBeVisible();
    await browser.send('Input.dispatchDragEvent', { type: 'drop', ...drag });
    await browser.detach();
  }

  /** The file that the action downloads. */
  async download(action: () => Promise<void>) {
    const burstStart = this.#downloadTimes.at(-DOWNLOAD_BURST.most) ?? -Infinity;
    await setTimeout(Math.max(0, burstStart + DOWNLOAD_BURST.ms - performance.now()));
    const [download] = await Promise.all([this.#editor.page.waitForEvent('download'), action()]);
    this.#downloadTimes.push(performance.now());
    return {
      name: download.suggestedFilename(),
      text: (await buffer(await download.createReadStream())).toString(),
    };
  }

  async exportText() {
    return (await this.download(() => this.#editor.button('Export JSON').click())).text;
  }

  async exportProject() {
    return JSON.parse(await this.exportText()) as ExportedProject;
  }

  /** The first tree as it is exported, with loose branches after a plus: `sequence(Aim not(Fire)) + Idle`. */
  async shape() {
    const { root, loose = [] } = (await this.exportProject()).trees[0]!;
    return [root ? shapeOf(root) : '', ...loose.map(shapeOf)].join(' + ');
  }
}
