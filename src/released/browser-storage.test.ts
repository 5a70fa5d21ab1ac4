// Tickwood 0.1.0 left this in Chromium: edits to a served script, and a project whose last edit reached only the journal.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { breakpointsStore } from '../app/session/run/breakpoints.ts';
import { saveStatusOf } from '../app/session/saving/save-status.ts';
import { Machine } from '../app/session/saving/testing/machine.ts';
import { writeProjectJson } from '../model/json/write.ts';

const STORED = JSON.parse(readFileSync(new URL('version-1/browser-storage.json', import.meta.url), 'utf8'));
const SERVED = Object.values(STORED.projects).find(({ served }) => served);

function machineWithStorage() {
  const machine = new Machine({ [SERVED.served]: SERVED.files });
  Object.assign(machine.ports[0], {
    folder: SERVED.served,
    records: new Map(Object.entries(STORED.projects)),
    items: new Map(Object.entries(STORED.localStorage)),
  });
  return machine;
}

test('a reload comes back to the tab’s project, with the edit from the journal', async () => {
  const { project } = await machineWithStorage().open(0, new Map(Object.entries(STORED.sessionStorage)));
  expect(project.document.project).toMatchObject({ name: '巡回', trees: [{ root: { name: 'LastWords' } }] });
});

test('a new tab offers the edits to served files, with their breakpoints, and saves them', async () => {
  const machine = machineWithStorage();
  const { project, said, tab } = await machine.open();
  expect([writeProjectJson(project.document.project), project.document.sources]).toEqual([
    SERVED.json,
    SERVED.sources,
  ]);
  expect(breakpointsStore.of(project).getState().breakpoints).toEqual([{ node: 'Root.5' }]);
  expect([saveStatusOf(project), said]).toEqual(['unsaved', expect.stringContaining('earlier edits')]);
  await tab.files.save(project);
  expect(machine.writes).toMatchObject([
    { files: [{ name: 'Sentry.tickwood.json', text: expect.stringContaining('Nap') }] },
  ]);
});
