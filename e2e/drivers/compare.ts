import { execFileSync } from 'node:child_process';
import { type Locator, expect } from '@playwright/test';
import type { Editor } from './editor.ts';

/** Makes the folder a git repository, if it is none yet, and commits all that is in it. */
export function commitAll(folder: string) {
  const settings = ['user.name=Test', 'user.email=test@example.com', 'commit.gpgsign=false'];
  const git = (...args: string[]) =>
    execFileSync('git', [...settings.flatMap((setting) => ['-c', setting]), ...args], {
      cwd: folder,
      stdio: 'pipe',
    });
  git('init');
  git('add', '.');
  git('commit', '-m', 'Trees');
}

export class Compare {
  readonly #editor: Editor;
  /** It is there for as long as versions are compared. */
  readonly bar: Locator;
  /** The rows of the list. */
  readonly changes: Locator;
  readonly verdict: Locator;

  constructor(editor: Editor) {
    const { page } = editor;
    this.#editor = editor;
    this.bar = page.getByRole('region', { name: 'Comparison', exact: true });
    this.changes = page.getByRole('listbox', { name: 'Changes', exact: true }).getByRole('option');
    this.verdict = page.getByRole('region', { name: 'Behaviour', exact: true }).getByRole('heading');
  }

  async start(base: 'the saved file' | 'the last commit') {
    await this.#editor.press('ControlOrMeta+K');
    await this.#editor.answer(`Compare with ${base}`);
    await expect(this.bar).toContainText(`Compared with ${base}`);
  }

  /** The titles of the cards that have that mark. */
  marked(kind: 'added' | 'removed' | 'moved' | 'changed') {
    return this.#editor.page.locator(`.card-holder:has(> .change-signs > [data-change=${kind}]) .card-title`);
  }

  /** Opens the run that differs, and waits until it is paused at the tick where the versions part. */
  async openRun(version: 'old' | 'new') {
    await this.#editor.button(`Run in the ${version} version`, this.bar).click();
    await expect(this.#editor.explorer.route).toContainText(`Run in the ${version} version`);
  }

  async showChanges() {
    await this.bar.getByRole('button', { name: /changes?$/ }).click();
    await expect(this.verdict).toBeVisible();
  }

  async stop() {
    await this.#editor.button('Stop comparing', this.bar).click();
    await expect(this.bar).toBeHidden();
  }
}
