import { expect, test } from 'vitest';
import { renameTree } from '../../../model/edits/naming.ts';
import { withPastedTrees } from '../../../model/edits/pasted-trees.ts';
import { declareTask } from '../../../model/edits/tasks.ts';
import { extractTree } from '../../../model/edits/trees.ts';
import { setNodeFields } from '../../../model/edits/update.ts';
import { freshId } from '../../../model/ids.ts';
import { validate } from '../../../model/validate.ts';
import { btcpp } from '../dialect.ts';
import { edited, open, savedTexts } from '../format/testing/round-trip.ts';
import { problemsOf } from '../testing/loading-edits.ts';
import { mainOf, ticksOf } from '../testing/xml-project.ts';

const tree = (id: string, body = '<A/>') => `<BehaviorTree ID="${id}">${body}</BehaviorTree>`;
const model = (entries: string) => `<TreeNodesModel>${entries}</TreeNodesModel>`;
const file = (version: number, body: string, more = '') =>
  `<root BTCPP_format="${version}" main_tree_to_execute="Main">${tree('Main', body)}${more}</root>`;
const found = (text: string) =>
  problemsOf(open(text))
    .map(({ severity, code }) => `${severity} ${code}`)
    .join(', ');

const TYPED = model('<Action ID="A"><input_port name="p" type="double"/></Action>');
const NAP = tree('T', '<Delay delay_msec="{n}"><A/></Delay>');
const ROS = tree('T', '<DistanceController><Spin/></DistanceController>');

test.each([
  [4, '<A/>', tree('Go home'), 'warning bad-name'],
  [4, '<A/>', tree('Root'), 'warning bad-name'],
  [4, '<a.b/>', '', 'warning bad-name'],
  [4, '<SubTree ID="T" name=""/>', tree('T'), 'warning bad-name'],
  [4, '<B/>', tree('B'), 'error reserved-name'],
  [4, '<A/>', tree('Sleep'), 'error reserved-name'],
  [3, '<B/>', tree('B') + tree('Go home') + tree('Repeat'), ''],
  [4, '<A ID="first"/>', '', 'error unknown-port'],
  [3, '<Sequence ID="first"><A/></Sequence>', '', ''],
  [4, '<A/>', model('') + model(''), 'error bad-root'],
  [4, '<A/>', model('<SubTree ID="T"><input_port name="a b"/></SubTree>'), 'error bad-name'],
  [
    4,
    '<Sequence><Action ID="A"/><Decorator ID="A"><B/></Decorator></Sequence>',
    '',
    'error mixed-kinds, warning no-stand-in',
  ],
  [4, '<alwaysSuccess/>', '', 'warning bad-name'],
  [4, '<Repeat num_cycles="{n}"><Sleep msec="{n}"/></Repeat>', '', 'error type-clash'],
  [4, '<Repeat num_cycles="{n}"><A p="{n}"/></Repeat>', TYPED, 'warning type-clash'],
  [4, '<Sequence><UnsetBlackboard key="{n}"/><Sleep msec="{n}"/></Sequence>', '', ''],
  [4, '<SubTree ID="T" n="200"/>', NAP, 'error type-clash'],
  [3, '<Repeat num_cycles="{k}"><SubTree ID="T" n="k"/></Repeat>', NAP, 'error type-clash'],
  [4, '<Sleep msec="2,500"/>', '', 'warning bad-port'],
  [4, '<Sleep msec="2.0"/>', '', ''],
  [4, '<Sleep msec=" +2"/>', '', 'error bad-port'],
  [4, '<Sleep msec=" {n} "/>', '', 'error bad-port'],
  [4, '<Sleep msec="4294967296"/>', '', 'error bad-port'],
  [3, '<Repeat num_cycles=" +2"><A/></Repeat>', '', ''],
  [4, '<A p=""/>', TYPED, 'warning bad-port'],
  [4, '<A p="{@a@b}"/>', '', 'error bad-port'],
  [4, '<A a.b="1"/>', '', 'warning unknown-port'],
  [4, '<A _skipIf=""/>', '', 'error bad-script'],
  [4, '<Script code="{k}"/>', '', 'warning bad-script'],
  [4, '<Script/>', '', 'error missing-port'],
  [4, '<LoopInt><A/></LoopInt>', '', 'error missing-port'],
  [3, '<A _skipIf="true"/>', '', 'error wrong-version'],
  [3, '<A _collapsed="true"/>', '', 'error unknown-port'],
  [3, '<RetryUntilSuccesful num_attempts="2"><A/></RetryUntilSuccesful>', '', 'warning wrong-version'],
  [3, '<SetBlackboard output_key="{k}" value="1"/>', '', 'warning spelt-key'],
  [4, '<RateController speed="1"><A/></RateController>', '', 'warning unknown-port'],
  [4, '<SubTree ID="T"/>', ROS, 'error hidden-ros-node'],
  [4, '<SubTree ID="T"/>', tree('T', '<Spin/>'), ''],
  [3, '<SubTree ID="T" __shared_blackboard="true"/>', ROS, ''],
])('in version %i, %s %s: %s', (version, body, more, expected) =>
  expect(found(file(version, body, more))).toBe(expected),
);

test.each([
  file(4, '<SubTree ID="T"/>', ROS),
  file(3, '<SubTree ID="T"/>', ROS),
  file(4, '<SubTree ID="Go home"/>', tree('Go home')),
  file(4, '<B/>', tree('B')),
])('the fix settles %s', (text) => {
  const { project } = open(text);
  expect(validate(validate(project, btcpp)[0]!.fix!.apply(project), btcpp)).toEqual([]);
});

test.each([
  [4, 'Plan and drive', 'PlanAndDrive'],
  [4, 'Root', 'RootTree'],
  [4, 'A', 'ATree'],
  [4, '...', 'Tree'],
  [3, 'Plan and drive', 'Plan and drive'],
])('in version %i, a tree that is extracted or pasted as "%s" is named %s', (version, label, name) => {
  const { project } = open(file(version, `<Inverter name="${label}"><A/></Inverter>`));
  const extracted = extractTree(project, btcpp, [project.trees[0]!.root!.id], freshId());
  const pasted = withPastedTrees(project, btcpp, [{ id: freshId(), name: label, root: null, loose: [] }], []);
  expect([extracted.trees[1]!.name, pasted.project.trees[1]!.name]).toEqual([name, name]);
});

test('a tree cannot be given a name that will not load', () => {
  const { project } = open(file(4, '<A/>'));
  expect(() => renameTree(project, btcpp, project.trees[0]!.id, 'Go home')).toThrow('Try "GoHome"');
});

test('a tree with no ID gains one beside a model, and only then', () => {
  const start = open('<root BTCPP_format="4"><BehaviorTree><A/></BehaviorTree></root>');
  const declared = edited(start, (project) => declareTask(project, btcpp, 'A', { ports: [{ name: 'p' }] }));
  const labelled = edited(start, (project) =>
    setNodeFields(project, project.trees[0]!.root!.id, { label: 'a' }),
  );
  expect(savedTexts(declared)[0]).toContain('<BehaviorTree ID="MainTree">');
  expect(savedTexts(labelled)[0]).toContain('<BehaviorTree>');
  expect(found(`<root BTCPP_format="4"><BehaviorTree><A/></BehaviorTree>${model('')}</root>`)).toBe(
    'error bad-root',
  );
});

const set = (key: string, value: string) => `<SetBlackboard output_key="${key}" value="${value}"/>`;
const times = (count: string) => `<Repeat num_cycles="${count}"><A/></Repeat>`;

test.each([
  [4, '<A p="{k}"/><Script code="k = 0"/><B/>', /^A B S$/],
  [4, `<Script code="k = '2'; k += 1"/>${times('{k}')}`, /^A A A S$/],
  [4, '<A p="{k}"/><Script code="k += 1"/>', /k is not on the blackboard/],
  [4, times('2,500'), /^A A S$/],
  [3, set('k', '2') + times('${k}'), /^A A S$/],
  [3, set('k', '2') + times('{@k}'), /reads \{@k\}, which is not/],
  [3, set('@k', '2') + times('{@k}'), /^A A S$/],
  [3, set('k', 'x') + times('{k}'), /k takes a whole number/],
  [3, '<Timeout msec="-1"><A/></Timeout>', /^A S$/],
] as const)('in version %i, %s runs as the library runs it', (version, body, tick) =>
  expect(ticksOf(mainOf(`<Sequence>${body}</Sequence>`, { version }), 1)[0]).toMatch(tick),
);
