import { expect, test } from 'vitest';
import { validate } from '../../../model/validate.ts';
import { btcpp } from '../dialect.ts';
import { type Setup, mainOf } from '../testing/xml-project.ts';

const more = '<BehaviorTree ID="T"><A/></BehaviorTree>';
const found = (body: string, setup: Setup = { more, nav2: 'lyrical' }) =>
  validate(mainOf(body, setup), btcpp)
    .map(({ severity, code }) => `${severity} ${code}`)
    .join(', ');
const SKIPS = '<A _skipIf="x"/>';

test.each([
  ['<Repeat num_cycles="many"><A/></Repeat>', 'error bad-port'],
  ['<LoopInt queue="1;b"><A/></LoopInt>', 'error bad-port'],
  ['<Repeat num_cycles="{n}" _collapsed="true"><A/></Repeat>', ''],
  ['<Repeat><A/></Repeat>', 'warning missing-port'],
  ['<Sequence speed="1"><A/></Sequence>', 'error unknown-port'],
  ['<RateController speed="1"><A/></RateController>', 'error unknown-port'],
  ['<A _skipIf="x >"/>', 'error bad-script'],
  ['<Parallel success_threshold="1"><A/></Parallel>', 'error wrong-version'],
  ['<SequenceStar><A/></SequenceStar>', 'warning wrong-version'],
  ['<Parallel success_count="2"><A/></Parallel>', 'warning bad-port'],
  ['<Sequence><SubTree ID="T" name="a"/><SubTree ID="T" name="a"/></Sequence>', 'error duplicate-name'],
  ['<Mine><A/></Mine>', 'warning no-stand-in'],
  [`<Inverter _onHalted="y := 1">${SKIPS}</Inverter>`, 'warning stays-running'],
  [`<Sequence><Inverter _skipIf="y">${SKIPS}</Inverter></Sequence>`, ''],
  ['<IfThenElse><A/><B/></IfThenElse>', 'warning replayed-condition'],
  ['<IfThenElse><A/><B/><C/></IfThenElse>', ''],
  ['<WhileDoElse><Condition ID="A"/><B/></WhileDoElse>', ''],
  [`<WhileDoElse>${SKIPS}<B/></WhileDoElse>`, 'warning skipped-condition'],
  [
    '<ReactiveSequence><C/><Precondition if="x"><A/></Precondition></ReactiveSequence>',
    'warning stale-precondition',
  ],
  ['<Sequence><C/><Precondition if="x"><A/></Precondition></Sequence>', ''],
  [`<Parallel success_count="2">${SKIPS}<B/></Parallel>`, 'warning parallel-stalls'],
  [`<Parallel>${SKIPS}<B/></Parallel>`, ''],
  ['<ParallelAll max_failures="0"><A/></ParallelAll>', 'warning zero-failures'],
  [
    `<ReactiveSequence>${'<AsyncSequence><A/></AsyncSequence>'.repeat(2)}</ReactiveSequence>`,
    'error reactive-async',
  ],
  [
    '<Sequence><Script code="k := 1"/><SetBlackboard output_key="k" value="2"/></Sequence>',
    'warning untyped-entry',
  ],
  ['<RoundRobin><A/></RoundRobin>', 'warning last-child-fails'],
  [`<RecoveryNode><B/>${SKIPS}</RecoveryNode>`, 'warning kept-retries'],
])('%s: %s', (body, expected) => expect(found(body)).toBe(expected));

test('disagreeing with a model is only a warning, but for a subtree’s, which the library reads', () => {
  const model =
    '<Action ID="A"><input_port name="p"/></Action><SubTree ID="T"><input_port name="p"/></SubTree>';
  const setup = { more: `${more}<TreeNodesModel>${model}</TreeNodesModel>` };
  expect(found('<Sequence><A q="1"/><SubTree ID="T"/></Sequence>', setup)).toBe(
    'error missing-port, warning unknown-port',
  );
});

test.each([
  ['<ReactiveSequence><Parallel success_threshold="1"><A/></Parallel></ReactiveSequence>', ''],
  ['<Parallel><A/></Parallel>', 'warning missing-port'],
  ['<Parallel threshold="1"><A/></Parallel>', 'warning wrong-version'],
  ['<WhileDoElse><Condition ID="A"/><B/></WhileDoElse>', 'warning wrong-version'],
  ['<SubTree ID="T" a="{n}" b="200" c="n"/>', 'warning spelt-key, warning spelt-key'],
  ['<Sleep seconds="2"/>', ''],
  ['<RoundRobin wrap_around="true"><A/></RoundRobin>', 'error wrong-version'],
  ['<PersistentSequence current_child_idx="{i}"><A/></PersistentSequence>', 'error wrong-version'],
])('in version 3, %s: %s', (body, expected) => expect(found(body, { version: 3, more })).toBe(expected));

test.each(['<RoundRobin><A/></RoundRobin>', '<WhileDoElse><A/><B/></WhileDoElse>'])(
  'the fix for %s settles it',
  (body) => {
    const project = mainOf(body, { nav2: 'lyrical' });
    expect(validate(validate(project, btcpp)[0]!.fix!.apply(project), btcpp)).toEqual([]);
  },
);
