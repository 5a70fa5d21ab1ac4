import { renderToStaticMarkup } from 'react-dom/server';
import { expect, test } from 'vitest';
import { mainOf } from '../../dialects/btcpp/testing/xml-project.ts';
import { loadDialects } from '../../dialects/loader.ts';
import { EntryLabel } from './EntryLabel.tsx';
import { entryFor } from './catalogue.ts';

test('another name is shown whole', async () => {
  await loadDialects();
  const entry = entryFor(mainOf('<A/>'), 'KeepRunningUntilFailure');
  expect(renderToStaticMarkup(<EntryLabel entry={entry} />)).toContain('>Until Fail<');
});
