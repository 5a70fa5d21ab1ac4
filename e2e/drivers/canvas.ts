import { type Locator, type Page, expect } from '@playwright/test';

/** Where the element is in the window, once it is shown. */
export async function boxOf(element: Locator) {
  await expect(element).toBeVisible();
  return (await element.boundingBox())!;
}

/** Nodes are found by the title that they show, so give the nodes of a test different titles. */
export class Canvas {
  readonly element: Locator;
  /** The box that the tree in view starts from. */
  readonly treeName: Locator;
  readonly nodes: Locator;
  /** The titles of the selected nodes. */
  readonly selected: Locator;

  constructor(page: Page) {
    this.element = page.getByRole('application', { name: 'Tree canvas', exact: true });
    this.treeName = this.element.locator('.card.tree');
    this.nodes = this.element.locator('[data-status]');
    this.selected = this.element.locator('[data-selected] .card-title');
  }

  /** The element with the node's `data-status` and border. The tree's name can be found too. */
  node(title: string) {
    return this.nodeWithTrimmings(title).locator('.card');
  }

  /** The node with its handles, tags and badges. */
  nodeWithTrimmings(title: string) {
    const page = this.element.page();
    const has = page.locator('.card-title').and(page.getByText(title, { exact: true }));
    return this.element.locator('.card-holder').filter({ has });
  }

  /** The node's title: the one part of it that is never a button or a handle. */
  title(title: string) {
    return this.node(title).locator('.card-title');
  }

  async select(title: string) {
    await this.title(title).click();
    await expect(this.node(title)).toHaveAttribute('data-selected');
  }

  /** Window pixels for each canvas unit. */
  async zoom() {
    return this.treeName.evaluate(
      (name: HTMLElement) => name.getBoundingClientRect().width / name.offsetWidth,
    );
  }

  /** Where the node is from the tree's name, in canvas units: the same at any pan and zoom. */
  async positionOf(title: string) {
    const [origin, box] = [await boxOf(this.treeName), await boxOf(this.node(title))];
    const zoom = await this.zoom();
    return { x: Math.round((box.x - origin.x) / zoom), y: Math.round((box.y - origin.y) / zoom) };
  }

  /** Expects these nodes to be drawn in this order, from top to bottom. */
  async expectOrder(...titles: string[]) {
    const tops = await Promise.all(titles.map(async (title) => (await boxOf(this.node(title))).y));
    expect(
      titles.toSorted((one, other) => tops[titles.indexOf(one)]! - tops[titles.indexOf(other)]!),
    ).toEqual(titles);
  }
}
