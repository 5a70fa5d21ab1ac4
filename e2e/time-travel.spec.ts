import { audit } from './drivers/audit.ts';
import { boxOf } from './drivers/canvas.ts';
import type { Editor } from './drivers/editor.ts';
import { expect, test } from './drivers/test.ts';

const task = (name: string) => ({ type: 'task', name });

/** Counts a shot in each tick. Aim runs first, and Reload only if Fire fails. */
const GUNNER = {
  blackboard: [{ key: 'shots', value: 0 }],
  trees: [
    {
      name: 'Root',
      root: {
        type: 'sequence',
        children: [
          task('Aim'),
          { type: 'fallback', children: [task('Fire'), task('Reload')] },
          { type: 'set', label: 'Count', args: ['shots', 'shots + 1'] },
        ],
      },
    },
  ],
};

const explanation = ({ page }: Editor) => page.getByRole('region', { name: 'Explanation' });
const path = ({ page }: Editor) => page.getByRole('navigation', { name: 'Path to the cursor' });

test('Guard is rewound to the halt of Patrol, which is explained', async ({ editor }) => {
  const { canvas, page, run } = editor;
  const guard = page.locator('[data-character="Guard"]');
  await editor.openPanel('Timeline');
  await run.click('Step tick');
  const post = (await guard.getAttribute('transform'))!;
  await run.playPast(5);
  const ground = await boxOf(page.locator('.ground'));
  await page.mouse.click(ground.x + ground.width * 0.4, ground.y + ground.height / 2);
  await run.expectStatuses({ Combat: 'running' });
  await run.click('Pause');
  await editor.field('Time').press('Home');
  await canvas.select('Patrol');
  await editor.press('>', '>');
  await expect(explanation(editor)).toHaveText(
    /^Halted at tick [\d,]+: Combat has higher priority, and started because HasTarget succeeded\.$/,
  );
  const halt = await run.tick();
  await editor.field('Time').press('End');

  await editor.button('Show the whole run', editor.panel('Timeline')).click();
  const lanes = page.getByRole('group', { name: 'Lanes' });
  const [bars, lane] = [await boxOf(lanes.locator('canvas')), await boxOf(lanes.getByText('Patrol'))];
  await page.mouse.click(bars.x + (bars.width * halt) / (await run.tick()), lane.y + lane.height / 2);
  await run.expectTick(halt);
  await expect(run.current).toHaveText('Patrol');
  await expect(path(editor).getByRole('button')).toHaveText(['Priorities', 'Patrol']);
  await editor.press('Shift+V');
  await expect(run.current).toHaveText('Combat');
  await editor.press('>');
  await expect(run.current).toHaveText('Patrol');
  await editor.press('<');
  await run.expectTick(1);
  await editor.press('>', '.', 'Shift+G');
  await run.expectTick(halt);
  // The player's tree ran last in this tick, but it is the guard that is watched.
  await expect(run.current).toHaveText('Priorities');
  await audit(page, 'the timeline');

  await page.mouse.move(bars.x + bars.width / 2, bars.y + 5);
  await page.mouse.down();
  await page.mouse.move(bars.x - 20, bars.y + 5, { steps: 2 });
  await page.mouse.up();
  await run.expectTick(0);
  await editor.openPanel('Blackboard');
  await editor.field('Time').press('ArrowRight');
  await run.expectStatuses({ Patrol: 'running', Combat: 'failed' });
  await expect(guard).toHaveAttribute('transform', post);
  await expect(editor.field('Value of target')).toHaveValue('null');
  await editor.field('Time').fill(String(halt));
  await expect(guard).not.toHaveAttribute('transform', post);
  await expect(editor.field('Value of target')).toHaveValue('"Player"');
});

test('steps go over and out both ways, and a forced result makes another future', async ({ editor }) => {
  const { canvas, files, run } = editor;
  await files.openProject(GUNNER);
  await editor.press('.', '.', 'n', 'n');
  for (const [key, title, statuses] of [
    ['v', 'Aim', { Aim: 'succeeded' }],
    ['v', 'Fallback', { Fire: 'idle' }],
    ['v', 'Fallback', { Fire: 'succeeded' }],
    ['Shift+V', 'Fallback', { Fire: 'idle' }],
    ['n', 'Fire', {}],
    ['g', 'Fallback', { Fallback: 'succeeded' }],
    ['Shift+G', 'Sequence', { Aim: 'idle' }],
  ] as const) {
    await editor.press(key);
    await expect(run.current).toHaveText(title);
    await run.expectStatuses(statuses);
  }

  await editor.press('.');
  await editor.button('shots', await editor.openPanel('Blackboard')).click();
  await expect(editor.inspector.locator('.history li')).toHaveText([
    /tick 3\s*3\s*by Count/,
    /tick 2\s*2\s*by Count/,
    /tick 1\s*1\s*by Count/,
  ]);
  await editor.button('tick 2', editor.inspector).click();
  await expect(editor.field('Value of shots')).toHaveValue('2');

  await canvas.select('Aim');
  await editor.press('Alt+F', '.');
  await run.expectTick(2);
  await expect(editor.field('Value of shots')).toHaveValue('1');
  await canvas.select('Count');
  await expect(explanation(editor)).toHaveText('Not reached: Aim failed before it (that result was forced).');
  await editor.button('Aim', explanation(editor)).click();
  await expect(canvas.selected).toHaveText('Aim');

  await editor.press('h');
  await expect(canvas.nodeWithTrimmings('Reload')).toContainText('never ran');
  await expect(canvas.nodeWithTrimmings('Aim').getByLabel('2 runs, 1 succeeded, 1 failed')).toBeVisible();
});

test('each kind of breakpoint stops, forwards and backwards, as the list says', async ({ editor }) => {
  const { canvas, files, page, run } = editor;
  const expectBreak = async (key: string, title: string, tick: number) => {
    await canvas.element.press(key);
    await run.expectTick(tick);
    await run.expectBreakAt(title);
  };
  await files.openProject(GUNNER);
  await editor.button('Break when shots changes', await editor.openPanel('Blackboard')).click();
  await expectBreak('F8', 'Count', 1);
  await run.margin('Fire').click();
  const list = await editor.openPanel('Breakpoints');
  await editor.field('Enable breakpoint on shots').uncheck();
  const when = editor.field('When to break on Fire');
  await expectBreak('F8', 'Fire', 2);
  await when.selectOption('Start');
  await editor.enter('First hit of Fire', '4');
  await expectBreak('F8', 'Fire', 4);
  await editor.enter('First hit of Fire', '1');
  await when.selectOption('Success');
  await editor.enter('Condition of Fire', 'shots == 1 || shots == 6');
  await expectBreak('F8', 'Fire', 7);
  await expectBreak('Shift+F8', 'Fire', 2);
  await editor.enter('Condition of Fire', '');
  await when.selectOption('Failure');
  await canvas.element.press('.');
  await run.setStub('Fire', 'Failure');
  await expectBreak('F8', 'Fire', 3);

  await editor.enter('Log message of Fire', 'Missed after {shots}');
  await run.click('Step tick', 'Step tick');
  await run.expectTick(4);
  await expect(run.state).not.toHaveText('at a breakpoint');
  await editor.button('Fire', list).click();
  await expect(canvas.selected).toHaveText('Fire');
  await page.emulateMedia({ colorScheme: 'dark' });
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');
  await audit(page, 'the breakpoints', '[role="tabpanel"]:has(.table)');
  await editor.button('Remove breakpoint on shots', list).click();
  await expect(list.getByRole('checkbox')).toHaveCount(1);
  await expect(await editor.openPanel('Log')).toContainText('Missed after 3');
});

test('an edit keeps running nodes, history shows the old tree, and the view follows', async ({ editor }) => {
  const { canvas, files, page, run } = editor;
  await files.openScript(
    'tree("Root")\n  sequence\n    race\n      Wait(5)\n      Running\n      Hum\n    tree("Rest")\ntree("Rest")\n  WaitAnyKeyDown\n',
  );
  await run.setStub('Hum', 'Running');
  await run.click('Step tick', 'Step tick');
  await expect(canvas.nodeWithTrimmings('Wait')).toContainText('4 ticks left');
  await canvas.select('Running');
  await editor.press('Delete', '.');
  await expect(canvas.nodeWithTrimmings('Wait')).toContainText('3 ticks left');
  await editor.press(',', ',');
  await expect(page.getByText('The trees as they were at this point.')).toBeVisible();
  await run.expectStatuses({ Running: 'running' });
  await editor.press('.', '.');
  await expect(canvas.node('Running')).toHaveCount(0);

  await run.margin('Hum').click();
  await editor.openPanel('Breakpoints');
  await editor.field('When to break on Hum').selectOption('Halt');
  await run.click('Play');
  await run.expectBreakAt('Hum');
  await run.expectStatuses({ Wait: 'succeeded', Hum: 'halted' });
  await run.click('Step tick');
  await expect(canvas.node('WaitAnyKeyDown')).toHaveCount(0);
  await editor.button('Follow the active node', await editor.openPanel('Timeline')).click();
  await expect(canvas.node('WaitAnyKeyDown')).toBeInViewport();
});
