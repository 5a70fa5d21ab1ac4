// The built page in Chromium: main-thread time a frame, and the size of the first load.
import assert from 'node:assert/strict';
import type { Browser } from '@playwright/test';
import { median } from './meters.ts';
import { SCENARIOS, openEditor, showCloseUp, showWholeTree } from './page/editor.ts';
import { firstLoadBytes } from './page/first-load.ts';
import { EDITOR, PLAIN_FLOW, withSites } from './page/sites.ts';
import { Tab } from './page/tab.ts';
import { type Figure, formatNumber } from './report.ts';

const [SMALL, LARGE] = [200, 5000];
const ROUNDS = 5;
/** Plain React Flow's frames are so long that a few are enough. */
const PLAIN_FRAMES = 2;
const VIEWS = { 'at 100%': showCloseUp, 'whole tree in view': showWholeTree };

type Side = () => Promise<number>;

/** The median of each side, over rounds in which they take turns. One more round comes first, to warm up. */
async function compare(first: Side, second: Side): Promise<[number, number]> {
  const [firsts, seconds]: [number[], number[]] = [[], []];
  for (let round = 0; round <= ROUNDS; round++) {
    firsts.push(await first());
    seconds.push(await second());
  }
  return [median(firsts.slice(1)), median(seconds.slice(1))];
}

async function againstSmallTree(small: Tab, large: Tab): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const [view, show] of Object.entries(VIEWS)) {
    for (const tab of [small, large]) await show(tab);
    for (const [scenario, perform] of Object.entries(SCENARIOS)) {
      const [few, many] = await compare(
        () => perform(small),
        () => perform(large),
      );
      const times = `${formatNumber(many)} ms at ${formatNumber(LARGE)} nodes, ${formatNumber(few)} ms at ${SMALL}`;
      figures.push({
        what: `${scenario}, ${view}: ${times}`,
        value: many / few,
        unit: '×',
        target: { atMost: 4 },
      });
    }
  }
  return figures;
}

async function againstPlainFlow(browser: Browser, address: string, editor: Tab): Promise<Figure> {
  await showWholeTree(editor);
  const { width, height } = (await editor.page.locator('.canvas').boundingBox())!;
  const plain = await Tab.open(browser);
  await plain.page.goto(`${address}?nodes=${LARGE}&width=${width}&height=${height}`);
  await plain.page.locator('.react-flow__edge').first().waitFor({ state: 'attached' });
  assert.equal(await plain.page.locator('.react-flow__node').count(), LARGE);
  const [ours, theirs] = await compare(
    () => SCENARIOS.Playing!(editor),
    () => plain.play(PLAIN_FRAMES),
  );
  const times = `${formatNumber(theirs)} ms in plain React Flow, ${formatNumber(ours)} ms here`;
  const what = `Playing, all ${formatNumber(LARGE)} nodes in view: ${times}`;
  return { what, value: theirs / ours, unit: '×', target: { atLeast: 10 } };
}

async function measureSites(browser: Browser, editor: string, plainFlow: string): Promise<Figure[]> {
  const bytes = await firstLoadBytes(browser, editor);
  const [small, large] = [await openEditor(browser, editor, SMALL), await openEditor(browser, editor, LARGE)];
  return [
    ...(await againstSmallTree(small, large)),
    await againstPlainFlow(browser, plainFlow, large),
    { what: 'First load, gzipped script', value: bytes / 1000, unit: ' kB', target: { atMost: 450 } },
  ];
}

export function measure(): Promise<Figure[]> {
  return withSites([EDITOR, PLAIN_FLOW], (browser, [editor, plainFlow]) =>
    measureSites(browser, editor!, plainFlow!),
  );
}
