import { type Locator, expect } from '@playwright/test';
import type { Editor } from './editor.ts';

export class Explorer {
  readonly #editor: Editor;
  /** The bar that tells the open route. */
  readonly route: Locator;
  /** That of the first rule. */
  readonly verdict: Locator;

  constructor(editor: Editor) {
    this.#editor = editor;
    this.route = editor.page.getByRole('region', { name: 'Route', exact: true });
    this.verdict = editor
      .panel('Explore')
      .getByRole('listitem', { name: 'Rule', exact: true })
      .getByRole('status');
  }

  /** Asks for the way to the node, and waits until the run is paused there. */
  async reach(title: string) {
    const { canvas, run } = this.#editor;
    await this.#editor.chooseFromMenu(canvas.title(title), 'Get me here');
    await expect(this.route).toContainText(`To reach ${title}: `);
    await expect(run.current).toHaveText(title);
    await expect(canvas.selected).toHaveText(title);
  }

  /** In the Guard example, adds a rule that holds, breaks it by an edit, and opens the run that shows it. */
  async breakGuardsRule() {
    const editor = this.#editor;
    const panel = await editor.openPanel('Explore');
    await editor.enter('New rule', "running('Patrol') && !failed('Combat')");
    await expect(this.verdict).toHaveText('Holds');
    await editor.chooseFromMenu(editor.canvas.title('Priorities'), 'Change type…');
    await editor.answer('Fallback');
    await expect(this.verdict).toHaveText('Broken');
    await editor.button('Show the run that breaks Rule', panel).click();
    await expect(this.route).toContainText('To break “Rule”');
    await editor.run.expectTick(2);
    await editor.run.expectStatuses({ Patrol: 'running' });
  }
}
