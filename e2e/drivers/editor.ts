import { type Locator, type Page, expect } from '@playwright/test';
import { Canvas } from './canvas.ts';
import { Compare } from './compare.ts';
import { Explorer } from './explorer.ts';
import { Files } from './files.ts';
import { Mouse } from './mouse.ts';
import { Run } from './run.ts';
import { World } from './world.ts';

/** The page as a user meets it. Controls are found by their exact accessible names. */
export class Editor {
  readonly page: Page;
  readonly canvas: Canvas;
  readonly mouse: Mouse;
  readonly files: Files;
  readonly run: Run;
  readonly world: World;
  readonly explorer: Explorer;
  readonly compare: Compare;
  readonly toolbar: Locator;
  readonly inspector: Locator;
  /** Refusals and errors. */
  readonly alerts: Locator;

  constructor(page: Page) {
    this.page = page;
    this.toolbar = page.getByRole('banner');
    this.inspector = page.getByRole('region', { name: 'Inspector', exact: true });
    this.alerts = page.getByRole('alert');
    this.canvas = new Canvas(page);
    this.mouse = new Mouse(this);
    this.files = new Files(this);
    this.run = new Run(this);
    this.world = new World(page);
    this.explorer = new Explorer(this);
    this.compare = new Compare(this);
  }

  async visit(address: string) {
    await this.page.goto(address);
    await expect(this.canvas.treeName).toBeVisible();
  }

  button(name: string, within: Page | Locator = this.toolbar) {
    return within.getByRole('button', { name, exact: true });
  }

  /** A text box or a drop-down list. */
  field(name: string) {
    return this.page.getByLabel(name, { exact: true }).and(this.page.locator('input, textarea, select'));
  }

  /** Replaces a field's text, and presses Enter. */
  async enter(name: string, text: string) {
    await this.field(name).fill(text);
    await this.field(name).press('Enter');
  }

  /** The panel that a tab shows, if that tab is the open one. A count after the name is ignored. */
  panel(name: string) {
    return this.page.getByRole('tabpanel', { name: new RegExp(`^${name}\\s*\\d*$`) });
  }

  /** A tree's row in the list of trees or, without a name, every row. */
  treeRow(name?: string) {
    const has = name === undefined ? undefined : this.page.getByText(name, { exact: true });
    return this.page.locator('.tree-list .list-row').filter({ has });
  }

  async openPanel(name: string) {
    await this.page.getByRole('tab', { name: new RegExp(`^${name}\\s*\\d*$`) }).click();
    return this.panel(name);
  }

  dialog(name: string) {
    return this.page.getByRole('dialog', { name, exact: true });
  }

  /** Right-clicks the element, and chooses from its menu. */
  async chooseFromMenu(element: Locator, command: string) {
    await element.click({ button: 'right' });
    await this.page.getByRole('menuitem', { name: command, exact: true }).click();
    await expect(this.page.getByRole('menu')).toHaveCount(0);
  }

  /** Presses keys or chords, one after another. */
  async press(...chords: string[]) {
    for (const chord of chords) await this.page.keyboard.press(chord);
  }

  /** Types into the search or the rename box that has just opened, and presses Enter. */
  async answer(text: string) {
    await expect(this.page.locator('.chooser-input, .rename-box')).toBeFocused();
    await this.page.keyboard.type(text);
    await this.press('Enter');
  }

  async undo() {
    await this.press('ControlOrMeta+Z');
  }

  async redo() {
    await this.press('ControlOrMeta+Shift+Z');
  }

  /** Expects one alert that says all of this, and dismisses it. */
  async dismissAlert(...parts: (string | RegExp)[]) {
    for (const part of parts) await expect(this.alerts).toContainText(part);
    await this.button('Dismiss', this.alerts).click();
    await expect(this.alerts).toHaveCount(0);
  }
}
