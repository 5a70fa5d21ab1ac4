import { expect, test } from 'vitest';
import { openFiles } from '../../files/open.ts';
import { filesToSave } from '../../files/save.ts';
import { withPort } from '../../model/ports.ts';
import { validate } from '../../model/validate.ts';
import { btcpp } from './dialect.ts';
import { portsOf } from './port-list.ts';
import { releaseOf } from './release.ts';
import { mainOf, ticksOf } from './testing/xml-project.ts';
import { versionOf } from './version.ts';

test.each([
  ['<A/>', 3, 'humble'],
  ['<RoundRobin wrap_around="true"><A/></RoundRobin>', 3, 'humble'],
  ['<A/>', 4, 'jazzy'],
  ['<Spin error_code_id="{c}" error_msg="{m}"/>', 4, 'kilted'],
  ['<ValidatePath error_msg="{m}"/>', 4, 'lyrical'],
  ['<A plugins="x"/>', 4, 'jazzy'],
  ['<ClearEntireCostmap plugins="x"/>', 4, 'lyrical'],
] as const)('%s in version %i is %s', (body, version, release) => {
  expect(releaseOf(mainOf(body, { version }))).toBe(release);
});

test.each([
  [undefined, 'S', false],
  ['kilted', 'S', false],
  ['lyrical', 'F', true],
] as const)('the run, the warnings, the ports and the palette follow %s', (nav2, result, isNew) => {
  const project = mainOf('<RoundRobin><A/><B/></RoundRobin>', { nav2, stubs: { A: 'F' } });
  expect(ticksOf(project, 1)).toEqual([`A B ${result}`]);
  expect([
    validate(project, btcpp).length > 0,
    portsOf(project, project.trees[0]!.root!).some(({ name }) => name === 'wrap_around'),
    btcpp.nodeTypes.get('PersistentSequence')!.isOffered!(project),
  ]).toEqual([isNew, isNew, isNew]);
});

test('a chosen release goes to the companion, and the version stays in the XML', () => {
  const xml = { name: 'a.xml', text: '<root><BehaviorTree ID="Main"><A/></BehaviorTree></root>' };
  const { document } = openFiles([xml], [btcpp]);
  const project = { ...document.project, settings: withPort(document.project.settings, 'nav2', 'kilted') };
  const [saved, companion] = filesToSave({ ...document, project }, btcpp);
  expect(saved!.text).toBe(xml.text);
  const marked = { ...xml, text: xml.text.replace('<root', '<root BTCPP_format="4"') };
  const reopened = [xml, marked].map((file) => openFiles([file, companion!], [btcpp]).document.project);
  expect(reopened.map(releaseOf)).toEqual(['kilted', 'kilted']);
  expect(reopened.map(versionOf)).toEqual([3, 4]);
});
