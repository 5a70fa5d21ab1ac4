import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { GUARD, PATROL, SCRIPTS } from '../src/dialects/beehave/format/testing/samples.ts';
import { commitAll } from './drivers/compare.ts';
import { expect, test } from './drivers/test.ts';
import { exportWebPage, openFromDisk } from './drivers/web-page.ts';

const DOCK = `<root BTCPP_format="4">
  <BehaviorTree ID="Dock">
    <Fallback>
      <IsDocked/>
      <Sequence>
        <Approach/>
        <Align/>
        <Charge/>
      </Sequence>
    </Fallback>
  </BehaviorTree>
</root>
`;

const FILES = [
  { name: 'robot/dock.xml', text: DOCK },
  { name: 'unity/Bat.BT.txt', text: 'tree("Root")\n\tFlap\n' },
  ...[GUARD, PATROL, ...SCRIPTS, { name: 'project.godot', text: '' }].map((file) => ({
    ...file,
    name: `game/${file.name}`,
  })),
];

test('an edit in a repository is compared with the last commit, and the run that differs is sent as one file', async ({
  unopenedEditor: editor,
}) => {
  const { canvas, compare, files, run } = editor;
  const folder = test.info().outputPath('studio');
  for (const { name, text } of FILES) {
    await mkdir(dirname(join(folder, name)), { recursive: true });
    await writeFile(join(folder, name), text);
  }
  commitAll(folder);
  let path = '';
  await files.served([folder], async () => {
    const list = editor.dialog('3 projects in studio');
    await expect(list).toContainText(/guard\.tscn.*dock\.xml.*Bat\.BT\.txt/s);
    await list.getByRole('button', { name: 'dock.xml' }).click();
    await files.expectOpen('dock');
    await canvas.title('Align').click();
    await editor.press('Delete');
    await files.save();
    await expect(files.status).toHaveText('Saved to file');

    await compare.start('the last commit');
    await expect(compare.marked('removed')).toHaveText('Align');
    await expect(compare.verdict).toHaveText('Behaves differently at tick 1');
    await compare.openRun('old');
    await run.expectTick(1);
    ({ path } = await exportWebPage(editor));
  });

  const sent = await openFromDisk(editor, path);
  await expect(sent.explorer.route).toContainText('IsDocked fails');
  await sent.run.expectTick(1);
  await expect(sent.page.locator('[data-current]')).toContainText('Align');
  await sent.compare.showChanges();
  await expect(sent.compare.changes).toHaveText([/Align/]);
});
