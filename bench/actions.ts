// The built page in Chromium: how long each action blocks the main thread, in a very large project.
import type { Browser } from '@playwright/test';
import { median } from './meters.ts';
import { openFile, treeRow, unfoldAll } from './page/editor.ts';
import { CROWD, LANDMARK, crowdedProjectText, projectText } from './page/project.ts';
import { EDITOR, withSites } from './page/sites.ts';
import { Tab } from './page/tab.ts';
import type { Figure } from './report.ts';
import { SAMPLES } from './sample-files.ts';

const ROUNDS = 3;

/** Measures an action. `effect` is a selector for what must then appear. */
type Timed = (what: string, action: () => Promise<unknown>, effect?: string) => Promise<void>;
type Session = (tab: Tab, timed: Timed) => Promise<void>;

async function inCrowdedProject(tab: Tab, timed: Timed): Promise<void> {
  const { page } = tab;
  const press = (key: string) => () => page.keyboard.press(key);
  const show = (name: string) => () => page.locator('.tab', { hasText: name }).click();
  const file = { name: 'Crowd.tickwood.json', text: crowdedProjectText() };
  await timed('Open a JSON file', () => openFile(tab, file), `.tree-list :text("${CROWD.nodes}")`);
  await timed('Switch to a tree for the first time', () => treeRow(tab, 'Marked').click());
  await page.keyboard.press('Shift+E');
  await timed('Select 500 nodes', press('ControlOrMeta+A'));
  await timed('Set 500 breakpoints', press('F9'), `.tab .count:text-is("${CROWD.breakpoints}")`);
  await treeRow(tab, 'Root').click();
  await timed('Tidy, folded', press('Shift+T'));
  await timed('Unfold all', () => unfoldAll(tab));
  await treeRow(tab, 'Marked').click();
  await timed('Switch back to the unfolded tree', () => treeRow(tab, 'Root').click());
  await timed('Open the search', press('ControlOrMeta+F'), '.chooser-input');
  await timed('Type in the search', () => page.keyboard.type(LANDMARK));
  await timed('Go to a result', press('Enter'), `.card[data-selected] :text("${LANDMARK}")`);
  await timed('Select a node', press('ArrowUp'), '.card[data-selected] :text("Look_1_4")');
  await timed('Edit', press('ControlOrMeta+D'), `.tree-list :text("${CROWD.nodes + 1}")`);
  await timed('Undo', press('ControlOrMeta+Z'), `.tree-list :text("${CROWD.nodes}")`);
  await timed('Tidy, unfolded', press('Shift+T'));
  await timed('First step', press('.'), '[data-tick="1"]');
  await timed('Next step', press('.'), '[data-tick="2"]');
  await tab.play(120);
  await timed('Statistics', press('H'));
  for (const name of ['Outline', 'Tasks', 'Problems', 'Timeline', 'Breakpoints', 'Blackboard'])
    await timed(`${name} tab`, show(name));
  await page.keyboard.press('ControlOrMeta+K');
  await page.locator('.chooser-input').fill('Export picture');
  await timed('Picture dialog', press('Enter'), '[alt=Preview], [aria-label=Preview]');
  for (const kind of ['SVG', 'PNG']) {
    const button = page.locator('.dialog-actions button', { hasText: kind });
    await timed(`Download the ${kind}`, () => Promise.all([page.waitForEvent('download'), button.click()]));
  }
}

function inScript(format: string, comment: string): Session {
  return async (tab, timed) => {
    const { page } = tab;
    const { name, text } = SAMPLES[format]!(CROWD.nodes);
    const file = { name, text: comment + text };
    await timed(`Open a script, ${format}`, () => openFile(tab, file), `.tree-list :text("${CROWD.nodes}")`);
    await treeRow(tab, String(CROWD.nodes)).click();
    await timed(`Show the script, ${format}`, () => page.keyboard.press('Shift+S'), '.cm-line');
    await page.locator('.cm-line', { hasText: 'Task' }).first().getByText('Task').dblclick();
    await page.keyboard.press('ArrowRight');
    await timed(
      `Script keystroke, ${format}`,
      () => page.keyboard.press('x'),
      '.card :text-matches("Task\\\\d+x")',
    );
  };
}

async function inComparison(tab: Tab, timed: Timed): Promise<void> {
  const { page } = tab;
  const press = (key: string) => () => page.keyboard.press(key);
  const text = projectText(CROWD.nodes);
  await openFile(tab, { name: 'Bench.tickwood.json', text });
  await treeRow(tab, String(CROWD.nodes)).click();
  await page.keyboard.press('ControlOrMeta+K');
  await page.locator('.chooser-input').fill('Compare with another file');
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), page.keyboard.press('Enter')]);
  const buffer = Buffer.from(text.replaceAll(/Aim_(\d+_4)/g, 'Turn_$1'));
  const old = { name: 'Old.tickwood.json', mimeType: 'text/plain', buffer };
  await timed('Compare, with 100 nodes changed', () => chooser.setFiles(old), '.card[data-selected]');
  await timed('Go to the next change', press('F7'), `.card[data-selected] :text("${LANDMARK}")`);
  const openRun = page.getByText('Open in the old version');
  await openRun.waitFor();
  await timed('Open the run that differs', () => openRun.click(), '.route-bar');
  await timed('Stop comparing', () => page.getByLabel('Stop comparing').click(), '.palette-entry');
}

const SESSIONS: readonly Session[] = [
  inCrowdedProject,
  inComparison,
  inScript('Panda', '// A comment.\n'),
  inScript('XML', '<!-- A comment. -->\n'),
];

/** Each round is a first visit, so that no action finds its code compiled or its answer cached by an earlier round. */
async function measureSite(browser: Browser, address: string): Promise<Figure[]> {
  const times = new Map<string, number[]>();
  for (let round = 0; round < ROUNDS; round++) {
    for (const session of SESSIONS) {
      const tab = await Tab.open(browser);
      await tab.page.goto(address);
      await tab.page.locator('.card').first().waitFor();
      await session(tab, async (what, action, effect) => {
        const time = await tab.longestTask(async () => {
          await action();
          if (effect) await tab.page.locator(effect).first().waitFor();
        });
        times.set(what, [...(times.get(what) ?? []), time]);
      });
      await tab.page.close();
    }
  }
  return [...times].map(([what, all]) => ({
    what,
    value: median(all),
    unit: ' ms',
    target: { atMost: 100 },
  }));
}

export function measure(): Promise<Figure[]> {
  return withSites([EDITOR], (browser, [address]) => measureSite(browser, address!));
}
