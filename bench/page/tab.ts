import assert from 'node:assert/strict';
import type { Browser, CDPSession, Page } from '@playwright/test';
import type { Point } from '../../src/model/project.ts';

/** Building thousands of elements on a busy machine is slow. */
const PATIENCE_MS = 180_000;

/** Long enough for work that is put off, such as saving, to begin. */
const AFTERMATH_MS = 600;

interface TraceEvent {
  readonly name: string;
  readonly pid: number;
  readonly tid: number;
  /** The thread's processor time, in microseconds. */
  readonly tdur?: number;
  readonly args?: { readonly name?: string };
}

/** Makes each frame seem a sixtieth of a second, so that it holds one tick however late it comes. */
function steadyFrameClock(): void {
  const request = window.requestAnimationFrame.bind(window);
  let [frames, latest] = [0, -1];
  window.requestAnimationFrame = (callback) =>
    request((time) => {
      if (time !== latest) [frames, latest] = [frames + 1, time];
      // Rounded up, so that no frame falls just short of its tick.
      callback(frames * 16.66667);
    });
}

/** A page on its first visit, with a meter on its main thread. */
export class Tab {
  readonly page: Page;
  /** The main thread's processor time, in milliseconds, at each `console.timeStamp()`. */
  readonly #stamps: number[] = [];
  readonly #devTools: CDPSession;

  private constructor(page: Page, devTools: CDPSession) {
    this.page = page;
    this.#devTools = devTools;
    devTools.on('Performance.metrics', ({ metrics }) =>
      this.#stamps.push(metrics.find(({ name }) => name === 'ThreadTime')!.value * 1000),
    );
  }

  static async open(browser: Browser): Promise<Tab> {
    const page = await browser.newPage({ viewport: { width: 1366, height: 768 }, serviceWorkers: 'block' });
    page.setDefaultTimeout(PATIENCE_MS);
    await page.addInitScript(steadyFrameClock);
    const devTools = await page.context().newCDPSession(page);
    // Unlike the wall clock, this leaves out other programs' turns.
    await devTools.send('Performance.enable', { timeDomain: 'threadTicks' });
    return new Tab(page, devTools);
  }

  /** Plays for this many frames, and gives the milliseconds a frame. */
  async play(frames: number): Promise<number> {
    await this.page.keyboard.press('F8');
    const ticks = await this.page.evaluate(async (count) => {
      const tick = (): number => Number(document.querySelector<HTMLElement>('[data-tick]')!.dataset.tick);
      await new Promise(requestAnimationFrame);
      const first = tick();
      console.timeStamp();
      for (let frame = 0; frame < count; frame++) await new Promise(requestAnimationFrame);
      console.timeStamp();
      return tick() - first;
    }, frames);
    assert.equal(ticks, frames, 'Each frame should hold one tick.');
    assert(await this.#coloursChange(), 'Playing changed no colours.');
    await this.page.keyboard.press('F8');
    return (await this.#lastSpan()) / frames;
  }

  /** Moves the mouse, with this button held, by one step a frame, and gives the milliseconds a frame. */
  async sweep(button: 'left' | 'middle', from: Point, step: Point, frames: number): Promise<number> {
    const stamp = (): Promise<void> =>
      this.page.evaluate(async () => {
        await new Promise(requestAnimationFrame);
        console.timeStamp();
      });
    await stamp();
    // The browser hands a move to the page at the start of a frame, and only then is the next one sent.
    // Playwright's own `mouse.move` would run scripts in the page at each step.
    for (let frame = 1; frame <= frames; frame++) {
      const [x, y] = [from.x + frame * step.x, from.y + frame * step.y];
      await this.#devTools.send('Input.dispatchMouseEvent', { type: 'mouseMoved', x, y, button });
    }
    await stamp();
    return (await this.#lastSpan()) / frames;
  }

  /** The processor time, in milliseconds, of the main thread's longest task during the action and what follows from it. */
  async longestTask(action: () => Promise<unknown>): Promise<number> {
    const browser = this.page.context().browser()!;
    await browser.startTracing(this.page, { categories: ['disabled-by-default-devtools.timeline'] });
    await action();
    await this.page.waitForTimeout(AFTERMATH_MS);
    await this.page.evaluate(() => new Promise(requestAnimationFrame));
    const { traceEvents } = JSON.parse(String(await browser.stopTracing())) as { traceEvents: TraceEvent[] };
    const threads = traceEvents.filter(({ args }) => args?.name === 'CrRendererMain');
    const tasks = traceEvents.filter(
      ({ name, pid, tid }) =>
        name === 'RunTask' && threads.some((main) => main.pid === pid && main.tid === tid),
    );
    assert(tasks.length > 0, 'The trace should hold the main thread’s tasks.');
    return tasks.reduce((longest, { tdur = 0 }) => Math.max(longest, tdur), 0) / 1000;
  }

  async #lastSpan(): Promise<number> {
    // An answer comes only after the events that were sent before it.
    await this.#devTools.send('Performance.getMetrics');
    const stamps = this.#stamps.splice(0);
    assert.equal(stamps.length, 2, 'The browser should report the time at both ends.');
    return stamps[1]! - stamps[0]!;
  }

  /** Whether what shows the statuses, elements or paint, differs from one frame to the next. */
  async #coloursChange(): Promise<boolean> {
    return this.page.evaluate(async () => {
      const colours = async (): Promise<string> => {
        await new Promise(requestAnimationFrame);
        return [...document.querySelectorAll('.react-flow :is(canvas, .card, .react-flow__node-default)')]
          .map((part) =>
            part instanceof HTMLCanvasElement ? part.toDataURL() : getComputedStyle(part).borderTopColor,
          )
          .join();
      };
      return (await colours()) !== (await colours());
    });
  }
}
