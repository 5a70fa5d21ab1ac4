import { expect, test } from 'vitest';
import { onePerCause } from '../../../model/problem.ts';
import { validate } from '../../../model/validate.ts';
import { btcpp } from '../dialect.ts';
import { type Setup, mainOf } from '../testing/xml-project.ts';

/** The codes, after checking that each offered fix clears its problem. */
function found(body: string, setup: Setup = {}) {
  const project = mainOf(body, setup);
  const problems = onePerCause(validate(project, btcpp));
  for (const { fix, code } of problems)
    if (fix) expect(validate(fix.apply(project), btcpp).map((problem) => problem.code)).not.toContain(code);
  return problems.map(({ code }) => code).join(' ');
}

const forEver = (child: string) => `<Repeat num_cycles="-1">${child}</Repeat>`;
const retrying = (child: string) => `<RetryUntilSuccessful num_attempts="-1">${child}</RetryUntilSuccessful>`;
const LOOP = '<KeepRunningUntilFailure><Walk/></KeepRunningUntilFailure>';

test.each([
  ['<A _skipif="x"/>', 'misspelt-attribute'],
  ['<A _onSucess="x := 1"/>', 'misspelt-attribute'],
  ['<A _description="x" _uid="1"/>', ''],
  [forEver('<Sequence><A/><B/></Sequence>'), 'endless-loop'],
  [forEver('<Sequence><A/><Sleep msec="5"/></Sequence>'), ''],
  [forEver('<Fallback><IsDone/><Sleep msec="5"/></Fallback>'), 'endless-loop'],
  [forEver('<Inverter><AlwaysSuccess/></Inverter>'), ''],
  [forEver(LOOP), ''],
  [forEver('<RunOnce><A/></RunOnce>'), ''],
  [forEver('<WaitValueUpdate entry="k"><A/></WaitValueUpdate>'), ''],
  [forEver('<Sequence><Script code="i += 1"/><ScriptCondition code="5 > i"/></Sequence>'), ''],
  [forEver('<Sequence><Script code="j += 1"/><ScriptCondition code="5 > i"/></Sequence>'), 'endless-loop'],
  [forEver('<Fallback><IsDone/><Walk/></Fallback>'), 'endless-loop'],
  [
    '<Sequence><SetBlackboard output_key="{a}" value="1"/><SetBlackboard output_key="{b}" value="1"/></Sequence>',
    'spelt-key',
  ],
  [`<ReactiveSequence><IsUp/><Sequence><IsUp/>${LOOP}</Sequence></ReactiveSequence>`, ''],
  [`<ReactiveSequence><Sequence><IsUp/>${LOOP}</Sequence><IsUp/></ReactiveSequence>`, 'stale-condition'],
  [retrying('<Sequence><IsNear/><Sleep msec="5"/></Sequence>'), 'endless-loop'],
  [retrying('<Sequence><Sleep msec="5"/><IsNear/></Sequence>'), ''],
  [retrying('<Dock/>'), ''],
  [`<Sequence>${retrying('<IsA/>')}${retrying('<IsB/>')}</Sequence>`, 'endless-loop'],
  [`<Sequence><IsCharged/><Undock/>${LOOP}</Sequence>`, 'stale-condition'],
  ['<Sequence><ScriptCondition code="x"/><Sleep msec="5000"/></Sequence>', 'stale-condition'],
  ['<Sequence><IsCharged/><Sleep msec="500"/></Sequence>', ''],
  [`<Sequence><IsCharged/><Timeout msec="9">${LOOP}</Timeout></Sequence>`, ''],
  [`<Fallback><Sequence><IsLow/><Dock/></Sequence>${LOOP}</Fallback>`, 'missed-priority'],
  ['<Sequence><SubTree ID="Gone"/><SubTree ID="Gone"/></Sequence>', 'unknown-tree'],
])('%s: %s', (body, expected) => expect(found(body)).toBe(expected));

test('a stub that takes time settles a loop, and makes an action long', () => {
  expect(found(forEver('<A/>'), { stubs: { A: 'RS' } })).toBe('');
  expect(found('<Sequence><IsUp/><A/></Sequence>', { stubs: { A: 'RS' } })).toBe('stale-condition');
});

test.each([
  ['', '<Repeat num_cycles="{cups}"><Pour/></Repeat>', 'unmapped-key'],
  ['', '<Pour count="{cups}"/>', 'unmapped-key'],
  ['', '<SubTree ID="Inner" _autoremap="true"/>', 'unmapped-key'],
  ['', '<SubTree ID="Inner" cups="{cups}"/>', 'unmapped-key'],
  ['', '<Sequence><Count out="{cups}"/><Pour count="{cups}"/></Sequence>', ''],
  ['', '<Pour count="{@cups}" spare="{other}"/>', ''],
  ['cups="3"', '<Pour count="{cups}"/>', ''],
  ['_autoremap="true"', '<Pour count="{cups}"/>', ''],
])('a call with "%s" of %s: %s', (ports, serve, expected) => {
  const inner = '<BehaviorTree ID="Inner"><ScriptCondition code="cups"/></BehaviorTree>';
  const more = `<BehaviorTree ID="Serve">${serve}</BehaviorTree>${inner}`;
  expect(
    found(`<Sequence><Script code="cups := 2"/><SubTree ID="Serve" ${ports}/></Sequence>`, { more }),
  ).toBe(expected);
});

test('a port that a stub writes is no read of an unmapped key', () => {
  const more = '<BehaviorTree ID="T"><Count n="{cups}"/></BehaviorTree>';
  const project = mainOf('<Sequence><Script code="cups := 2"/><SubTree ID="T"/></Sequence>', { more });
  const stub = { task: 'Count', kind: 'pattern', results: 'S', writes: [{ port: 'n', value: 1 }] } as const;
  expect(validate(project, btcpp)).toMatchObject([{ code: 'unmapped-key' }]);
  expect(validate({ ...project, behaviours: [stub] }, btcpp)).toEqual([]);
});

test('the fix for a loop finds its action in a subtree', () => {
  const project = mainOf(forEver('<SubTree ID="T"/>'), {
    more: '<BehaviorTree ID="T"><Walk/></BehaviorTree>',
  });
  expect(validate(project, btcpp).map(({ fix }) => fix?.label)).toEqual(['Let Walk take time']);
});

test('no fix replaces the code of a stub', () => {
  const behaviours = [{ task: 'A', kind: 'code', code: 'return RUNNING' }] as const;
  expect(validate({ ...mainOf(forEver('<A/>')), behaviours }, btcpp)).toEqual([]);
});

test.each(['name', '_own'])('no fix maps the key %s, which cannot be a port', (key) => {
  const more = `<BehaviorTree ID="T"><ScriptCondition code="${key}"/></BehaviorTree>`;
  const project = mainOf(`<Sequence><Script code="${key} := 1"/><SubTree ID="T"/></Sequence>`, { more });
  expect(validate(project, btcpp)).toMatchObject([{ code: 'unmapped-key', fix: undefined }]);
});

test('a model that lacks several ports is one cause', () => {
  const more = '<TreeNodesModel><Action ID="A"><input_port name="x"/></Action></TreeNodesModel>';
  const project = mainOf('<Sequence><A x="1" y="2" z="3"/><A w="4"/></Sequence>', { more });
  expect(onePerCause(validate(project, btcpp)).map(({ message }) => message)).toEqual([
    expect.stringMatching(/lacks: y, z\..*1 more node/),
  ]);
});
