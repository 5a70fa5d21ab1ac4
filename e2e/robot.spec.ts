import { audit } from './drivers/audit.ts';
import { fileOnDisk } from './drivers/files.ts';
import { expect, test } from './drivers/test.ts';

const DOCKING = `<root BTCPP_format="4">
  <!-- Kept as it is. -->
  <BehaviorTree ID="Main">
    <FirstOf>
      <Progress>
        <Dock speed='0.2' />
      </Progress>
      <CallForHelp/>
    </FirstOf>
  </BehaviorTree>
</root>
`;

test('the robot example shows a skip, its reason and a subtree’s scope', async ({ editor }) => {
  const { canvas, files, run } = editor;
  await files.openExample('Robot');
  await run.click('Step tick');
  await run.expectStatuses({ Charge: 'idle', 'To the shelf': 'running' });
  await expect(canvas.nodeWithTrimmings('Charge')).toContainText('skipped');
  await canvas.select('Charge');
  await expect(editor.inspector).toContainText('“battery > 40” was true (battery was 80)');
  await expect(editor.panel('Blackboard')).toContainText(/In To the shelf\s*goal/);
  await audit(editor.page, 'a skipped node and its ports');

  await editor.enter('_skipIf', 'battery > 90');
  await run.click('Reset', 'Step tick');
  await run.expectStatuses({ Charge: 'running', 'To the shelf': 'idle' });
});

test('an XML file runs with stand-ins, and its text follows ports and results', async ({ editor }) => {
  const { canvas, files, page, run } = editor;
  await files.choose(await fileOnDisk('docking.xml', DOCKING));
  await files.expectOpen('docking');
  await canvas.select('FirstOf');
  await expect(editor.field('Acts like').getByRole('option', { name: 'Inverter' })).toHaveCount(0);
  await editor.field('Acts like').selectOption('Fallback');
  await canvas.select('Progress');
  await editor.field('Acts like').selectOption('Sequence');
  await audit(page, 'a stand-in');
  await canvas.select('Dock');
  await editor.enter('speed', '0.5');
  await editor.enter('Another port', 'bay = {bay}');
  await editor.openPanel('Blackboard');
  await expect(editor.field('Value of bay')).toHaveAttribute('placeholder', 'not set');
  await editor.enter('Value written to port bay', '3');
  await run.click('Step tick');
  await run.expectStatuses({ FirstOf: 'succeeded', Dock: 'succeeded', CallForHelp: 'idle' });
  await expect(editor.field('Value of bay')).toHaveValue('3');

  await editor.button('Script').click();
  const text = page.locator('.cm-content');
  await expect(text).toContainText(/<Dock speed='0.5' bay=.\{bay\}. \/>/);
  const marks = (line: string) => text.locator('.cm-line', { hasText: line }).locator('[class*=succeeded]');
  await expect(marks('<Dock')).not.toHaveCount(0);
  await expect(marks('<CallForHelp')).toHaveCount(0);

  await text.getByText('CallForHelp').click();
  await editor.press('End');
  await page.keyboard.insertText('<Beep/>');
  await expect(canvas.node('Beep')).toBeVisible();
});

test('the inspector says which Nav2 release is simulated, and takes another', async ({ editor }) => {
  await editor.files.openExample('Robot');
  await expect(editor.inspector).toContainText('Lyrical is simulated, because the trees use wrap_around.');
  await editor.field('nav2').selectOption('jazzy');
  await expect(editor.inspector).toContainText('Jazzy is simulated, because it was chosen.');
  await expect(editor.field('nav2')).toContainText('Default: Lyrical');
});

test('a new project can start in the dialect', async ({ editor }) => {
  await editor.files.newProject();
  await editor.field('Dialect').selectOption('BehaviorTree.CPP');
  await editor.button('RetryUntilSuccessful', editor.panel('Palette')).click();
  await editor.enter('num_attempts', '5');
  await editor.button('Script').click();
  await expect(editor.page.locator('.cm-content')).toContainText('<RetryUntilSuccessful num_attempts="5"');
  expect(await editor.files.exportProject()).toMatchObject({ dialect: 'btcpp' });
});

test('a form that the library cannot load is listed as a problem', async ({ editor }) => {
  const tree = '<ReactiveSequence><Condition ID="Near"/><Dock/></ReactiveSequence>';
  const text = `<root BTCPP_format="4"><BehaviorTree ID="Main">${tree}</BehaviorTree></root>`;
  await editor.files.choose(await fileOnDisk('near.xml', text));
  await editor.files.expectOpen('near');
  await expect(await editor.openPanel('Problems')).toContainText('Write it as <Near>');
});
