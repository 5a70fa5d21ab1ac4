import { expect, test } from './drivers/test.ts';

test('an expression is completed by keyboard, and its fault is underlined', async ({ editor }) => {
  const { canvas, files, page } = editor;
  await files.openProject({
    version: 2,
    trees: [{ name: 'Root', root: { type: 'check', label: 'Tense', args: ['true'] } }],
    blackboard: [{ key: 'alert', value: 'calm', oneOf: ['calm', 'search'], description: 'How tense' }],
  });
  await canvas.select('Tense');
  const field = editor.field('condition');
  const options = page.getByRole('listbox', { name: 'Completions' }).getByRole('option');
  await field.fill('ale');
  await expect(options).toHaveText([/alert.*text.*How tense/]);
  await field.press('Tab');
  await field.pressSequentially(' == ');
  for (const key of ['ArrowDown', 'ArrowDown', 'Enter']) await field.press(key);
  await expect(field).toHaveValue("alert == 'search'");

  await field.fill("alert == 'serach'");
  await expect(page.locator('.expression-underline u')).toHaveText("'serach'");
  await expect(page.locator('.expression-popup')).toContainText("Did you mean 'search'?");
});
