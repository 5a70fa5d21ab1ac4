import type { Locator, Page } from '@playwright/test';
import { boxOf } from './canvas.ts';
import type { Point } from './places.ts';

/** The world's pane. Points are in the world's own units. */
export class World {
  readonly #page: Page;
  readonly element: Locator;
  readonly speech: Locator;

  constructor(page: Page) {
    this.#page = page;
    this.element = page.getByRole('application', { name: 'World', exact: true });
    this.speech = this.element.locator('.speech');
  }

  character(name: string) {
    return this.element.locator(`[data-character="${name}"]`);
  }

  async placeOf(name: string): Promise<Point> {
    return this.character(name).evaluate((figure: SVGGElement) => {
      const { e, f } = figure.transform.baseVal.getItem(0).matrix;
      return { x: e, y: f };
    });
  }

  async pointAt({ x, y }: Point) {
    const ground = this.element.locator('.ground');
    const box = await boxOf(ground);
    const scale = box.width / Number(await ground.getAttribute('width'));
    await this.#page.mouse.move(box.x + x * scale, box.y + y * scale);
  }

  async click(point: Point) {
    await this.drag(point, point);
  }

  async drag(from: Point, to: Point) {
    await this.pointAt(from);
    await this.#page.mouse.down();
    await this.pointAt(to);
    await this.#page.mouse.up();
  }
}
