import type { Editor } from './drivers/editor.ts';
import { fileOnDisk } from './drivers/files.ts';
import { newTask, node, paletteEntry } from './drivers/places.ts';
import { expect, test } from './drivers/test.ts';

/** What the canvas shows at each step of two ticks on patrol, and of two more with a target. */
async function stepThrough({ run }: Editor) {
  const seen = [];
  await run.click('Reset');
  for (const hasTarget of ['Failure', 'Success'] as const) {
    await run.setStub('HasTarget', hasTarget);
    for (const control of ['Step tick', 'Step node', 'Step node', 'Step tick'] as const) {
      await run.click(control);
      seen.push([await run.tick(), await run.current.allTextContents(), await run.statuses()]);
    }
    await run.expectStatuses({ Patrol: hasTarget === 'Failure' ? 'running' : 'halted' });
  }
  return seen;
}

test('the first visit shows an example that plays', async ({ editor }) => {
  await expect(editor.canvas.nodes.nth(2)).toBeVisible();
  await editor.run.playPast(5);
  await expect.poll(async () => Object.values(await editor.run.statuses())).toContain('running');
  await expect(editor.alerts).toHaveCount(0);
});

test('fight if there is a target, else patrol: build, play, debug, export and import', async ({ editor }) => {
  const { canvas, files, mouse, run } = editor;

  await test.step('build it by dragging', async () => {
    await files.newProject();
    await mouse.drag(paletteEntry('Reactive fallback'), node('Root'));
    await mouse.drag(paletteEntry('Sequence'), node('Reactive fallback'));
    await mouse.drag(newTask('HasTarget'), node('Sequence'));
    await mouse.drag(newTask('Fight'), node('Sequence'));
    await mouse.drag(newTask('Patrol'), node('Reactive fallback'));
    expect(await files.shape()).toBe('reactiveFallback(sequence(HasTarget Fight) Patrol)');
    await expect(canvas.node('Patrol').getByRole('img', { name: 'stub: success' })).toBeVisible();
  });

  await test.step('with no target, it patrols', async () => {
    await run.setStub('HasTarget', 'Failure');
    await run.setStub('Fight', 'Running');
    await run.setStub('Patrol', 'Running');
    await run.playPast(3);
    await run.expectStatuses({ HasTarget: 'failed', Fight: 'idle', Patrol: 'running' });
    expect(await run.borderColour('HasTarget')).toBe('red');
    expect(await run.borderColour('Fight')).toBe('gray');
    expect(await run.borderColour('Patrol')).toBe('blue');
  });

  await test.step('a target halts the patrol, while playing', async () => {
    await run.setStub('HasTarget', 'Success');
    await run.expectStatuses({ HasTarget: 'succeeded', Fight: 'running', Patrol: 'halted' });
    await expect(canvas.node('Patrol').getByText('halted', { exact: true })).toBeVisible();
    expect(await run.borderColour('HasTarget')).toBe('green');
    expect(await run.borderColour('Fight')).toBe('blue');
    expect(await run.borderColour('Patrol')).toBe('gray');
  });

  await test.step('stop at a breakpoint, and step', async () => {
    await run.margin('Patrol').click();
    await run.setStub('Fight', 'Failure');
    await run.expectBreakAt('Patrol');
    await run.expectStatuses({ Fight: 'failed', Sequence: 'failed' });
    const tick = await run.tick();
    await run.click('Step node');
    await run.expectStatuses({ Patrol: 'running' });
    await run.expectTick(tick);
    await run.margin('Patrol').click();
    await run.click('Step tick');
    await run.expectTick(tick + 1);
  });

  await test.step('the exported file gives the same run', async () => {
    await run.setStub('Fight', 'Running');
    const exported = await files.exportText();
    const original = await stepThrough(editor);
    await files.newProject();
    await files.choose(await fileOnDisk('guard.tickwood.json', exported));
    await expect(canvas.nodes).toHaveCount(5);
    expect(await files.exportText()).toBe(exported);
    expect(await stepThrough(editor)).toEqual(original);
  });
});
