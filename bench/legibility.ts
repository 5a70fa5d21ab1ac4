// How real trees look as they first open in the built page. With TICKWOOD_PICTURES, it saves a picture of each larger one there.
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { Browser, Page } from '@playwright/test';
import { REFERENCE, SKIPPED } from '../reference/folder.ts';
import { EDITOR, withSites } from './page/sites.ts';
import type { Figure } from './report.ts';

const PICTURES = process.env.TICKWOOD_PICTURES;
const LEGIBLE_PIXELS = 11;
const WINDOWS = [
  {
    width: 1366,
    height: 768,
    targets: [
      [0, 30, 100],
      [0, 45, 90],
      [20, 45, 90],
    ],
  },
  {
    width: 1920,
    height: 1080,
    targets: [
      [0, 80, 90],
      [45, 80, 90],
    ],
  },
] as const;

interface Sight {
  readonly nodes: number;
  readonly titlePixels: number;
  /** Every node is on the canvas, unfolded, and under nothing else. */
  readonly isWhole: boolean;
  readonly showsRoot: boolean;
}

async function corpusFiles(): Promise<string[]> {
  const lists = ['panda', 'btcpp', 'beehave'].map(async (engine) => {
    const folder = join(REFERENCE!, engine, 'corpus');
    return (await readdir(folder))
      .filter((name) => /\.(txt|xml|tscn)$/.test(name))
      .map((name) => join(folder, name));
  });
  return (await Promise.all(lists)).flat();
}

/** Shows the n-th tree of the list, and says what can be seen of it. */
function lookAtTree(page: Page, position: number): Promise<Sight> {
  return page.evaluate(async (at) => {
    const row = document.querySelectorAll<HTMLElement>('.tree-list .list-row')[at]!;
    // A file with errors goes to the first of them, a moment after it opens.
    do {
      if (row.ariaCurrent !== 'true') row.click();
      for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    } while (row.ariaCurrent !== 'true');
    // A large tree's cards come in batches.
    for (let count = -1; count !== (count = document.querySelectorAll('.card').length);)
      await new Promise((done) => setTimeout(done, count < 50 ? 0 : 100));
    const canvas = document.querySelector('.canvas')!.getBoundingClientRect();
    const covers = [...document.querySelectorAll('.canvas .floating, .notice')].map((cover) =>
      cover.getBoundingClientRect(),
    );
    const isSeen = (card: Element): boolean => {
      const { left, top, right, bottom } = card.getBoundingClientRect();
      const isInside =
        left >= canvas.left && top >= canvas.top && right <= canvas.right && bottom <= canvas.bottom;
      return (
        isInside &&
        !covers.some((box) => left < box.right && box.left < right && top < box.bottom && box.top < bottom)
      );
    };
    const cards = [...document.querySelectorAll<HTMLElement>('.card[data-status]')];
    const nodes = Number([...row.querySelectorAll('.list-note')].at(-1)!.textContent);
    const sizes = cards.map((card) => {
      const size = parseFloat(getComputedStyle(card.querySelector('.card-title')!).fontSize);
      return (size * card.getBoundingClientRect().width) / card.offsetWidth;
    });
    return {
      nodes,
      titlePixels: Math.min(...sizes),
      isWhole: cards.length >= nodes && cards.every(isSeen),
      showsRoot: cards.length > 0 && isSeen(cards[0]!),
    };
  }, position);
}

async function lookAtCorpus(
  browser: Browser,
  address: string,
  viewport: { width: number; height: number },
): Promise<Sight[]> {
  const sights: Sight[] = [];
  const context = await browser.newContext({ viewport, serviceWorkers: 'block' });
  // Each file opens as on a first visit, with the default panels.
  await context.addInitScript(() => localStorage.removeItem('tickwood.preferences'));
  const page = await context.newPage();
  for (const path of await corpusFiles()) {
    const name = path.split(/[\\/]/).at(-1)!;
    if (
      page.url() === 'about:blank' ||
      (await page.evaluate(() => localStorage.getItem('tickwood.preferences')))
    )
      await page.goto(address);
    await page.locator('#file-input').setInputFiles(path);
    const isOpen = await page.waitForFunction(
      (file) =>
        document.querySelector('.notice[data-tone=error]')?.textContent.includes(file)
          ? 'refused'
          : file.startsWith(`${document.title.replace(/^• | – Tickwood$/g, '')}.`) && 'open',
      name,
    );
    if ((await isOpen.jsonValue()) === 'refused') continue;
    for (let at = 0, count = await page.locator('.tree-list .list-row').count(); at < count; at++) {
      const sight = await lookAtTree(page, at);
      if (sight.nodes > 0) sights.push(sight);
      const fate = sight.isWhole && sight.titlePixels >= LEGIBLE_PIXELS ? 'whole' : 'part';
      if (PICTURES && (sight.nodes >= 20 || (fate === 'part' && sight.nodes > 0)))
        await page.screenshot({
          path: join(PICTURES, `${viewport.width}-${fate}-${sight.nodes}-${name}-${at}.png`),
        });
    }
  }
  await context.close();
  return sights;
}

function share(
  what: string,
  sights: readonly Sight[],
  holds: (sight: Sight) => boolean,
  atLeast: number,
): Figure {
  const count = sights.filter((sight) => holds(sight) && sight.titlePixels >= LEGIBLE_PIXELS).length;
  return {
    what: `${what}: ${count} of ${sights.length}`,
    value: (100 * count) / sights.length,
    unit: '%',
    target: { atLeast },
  };
}

export async function measure(): Promise<Figure[]> {
  if (!REFERENCE) {
    console.log(SKIPPED);
    return [];
  }
  return withSites([EDITOR], async (browser, [address]) => {
    const figures: Figure[] = [];
    for (const { width, height, targets } of WINDOWS) {
      const sights = await lookAtCorpus(browser, address!, { width, height });
      for (const [least, most, atLeast] of targets) {
        const what = `${width}×${height}, ${least || 1} to ${most} nodes, whole and legible`;
        figures.push(
          share(
            what,
            sights.filter(({ nodes }) => nodes >= least && nodes <= most),
            ({ isWhole }) => isWhole,
            atLeast,
          ),
        );
      }
      figures.push(
        share(`${width}×${height}, any size, legible at the root`, sights, ({ showsRoot }) => showsRoot, 100),
      );
    }
    return figures;
  });
}
