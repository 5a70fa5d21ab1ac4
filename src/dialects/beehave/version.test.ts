import { expect, test } from 'vitest';
import { givenSettings } from '../../files/scripts.ts';
import { edited, open, save } from '../../files/testing/documents.ts';
import { beehave } from './dialect.ts';
import { portsOf } from './ports.ts';
import { inVersion, node, pluginFile, projectOf, resultsOf, ticksOf } from './testing/build.ts';
import { VERSION_SETTING, versionOf } from './version.ts';

test.each([
  ['2.9.2', 'SFFSFF', 2],
  ['2.9.2-dev', 'SFFSFF', 6],
  ['2.9.1', 'SFFFSF', 6],
])('a cooldown in %s gives %s, and starts its child %i times', (version, results, starts) => {
  const project = inVersion(projectOf(node('cooldown', { wait_time: 0.04 }, 'A')), version);
  expect(resultsOf(project, 6)).toBe(results);
  expect(ticksOf(project, 6).flatMap((tick) => tick.starts)).toHaveLength(starts);
});

test.each([
  ['2.7.7', 'SSFF'],
  ['2.7.8', 'SSSS'],
])('a limiter in %s gives %s', (version, results) => {
  expect(resultsOf(inVersion(projectOf(node('limiter', { max_count: 2 }, 'A')), version), 4)).toBe(results);
});

test.each([
  ['2.7.9', false],
  ['2.7.10', true],
])('whether %s has a cooldown and an actor property: %s', (version, has) => {
  const root = node('beehave_tree');
  const project = inVersion(projectOf(root), version);
  expect(beehave.nodeTypes.get('cooldown')!.isOffered!(project)).toBe(has);
  expect(portsOf(project, root).some(({ name }) => name === 'actor')).toBe(has);
});

test.each([
  ['2.8.3', '2.8.3'],
  ['latest', '2.9.2'],
])('version %s is shown as %s', (version, shown) => {
  expect(VERSION_SETTING.simulated!(inVersion(projectOf(node('sequence')), version)).value).toBe(shown);
});

test('a version that the user chooses is kept, and plugin.cfg is left as it is', () => {
  const text = beehave.formats[0]!.write(projectOf(node('beehave_tree', {}, 'A')).trees);
  const files = [{ name: 'bee.tscn', text }, pluginFile('2.8.1')];
  const document = open(files);
  expect(versionOf(document.project)).toBe('2.8.1');
  const saved = save(
    edited(document, (project) => inVersion(project, '2.7.5')),
    files,
  );
  expect(saved).toEqual(expect.arrayContaining(files));
  expect(versionOf(open(saved).project)).toBe('2.7.5');
  const settings = givenSettings(open(saved), beehave);
  expect(settings).toEqual([{ name: 'version', value: '2.8.1' }]);
  const cleared = save(
    edited(open(saved), (project) => ({ ...project, settings })),
    saved,
  );
  const upgraded = cleared.map((file) => (file.name.endsWith('.cfg') ? pluginFile('2.9.1') : file));
  expect(versionOf(open(upgraded).project)).toBe('2.9.1');
});
