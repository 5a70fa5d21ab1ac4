import { expect, test } from 'vitest';
import { Replay, finish } from '../../debugger/scenarios/replay.ts';
import { withoutAutopilot } from '../../debugger/scenarios/without-autopilot.ts';
import { projectFromScript } from '../../dialects/core/testing/script.ts';
import { mainOf, projectFromXml } from '../../dialects/btcpp/testing/xml-project.ts';
import { dialectOf } from '../../dialects/testing/all.ts';
import type { Project } from '../../model/project.ts';
import { DEFAULT_SETTINGS } from '../simulation.ts';
import { example } from '../testing/play.ts';
import { traceRun } from '../trace.ts';
import { loadAutopilot } from './load.ts';

const { assumptionsOf, planHolding, withAutopilot } = await loadAutopilot();

const linesOf = (project: Project) => assumptionsOf(project).map(({ name, text }) => `${name} ${text}`);

function play(project: Project, length: number, seed = 1) {
  const run = traceRun(withAutopilot(project), dialectOf(project), { ...DEFAULT_SETTINGS, seed });
  const ticks = Array.from({ length }, () => run.next().value);
  expect(ticks.flatMap(({ logs }) => logs).filter(({ level }) => level === 'fault')).toEqual([]);
  return ticks;
}

const calledIn = (project: Project, length = 900, seed = 1) =>
  new Set(play(project, length, seed).flatMap(({ calls }) => calls));

const GUARD = projectFromScript(`tree("Root")
  fallback
    while Spotted
      Chase
    sequence
      has_ammo
      not Jammed
      Fire
    tree("Elsewhere")
`);

test('kinds come from names and places, and a missing tree becomes a stub', () => {
  expect(linesOf(GUARD)).toEqual([
    'Elsewhere is a tree that is not here, so it acts as an action.',
    'Spotted is a condition, going by its place.',
    'Chase is an action, going by its name and place.',
    'has_ammo is a condition, going by its name.',
    'Jammed is a condition, going by its place.',
    'Fire is an action, going by its name and place.',
  ]);
  expect(calledIn(GUARD).size).toBe(6);
});

test('a declaration or a stub leaves nothing to assume, and the stub still decides', () => {
  const project: Project = {
    ...projectFromScript('tree("Root")\n  sequence\n    IsOpen\n    Enter\n', { IsOpen: 'F' }),
    tasks: [{ name: 'Enter', kind: 'action', parameters: [] }],
  };
  expect(linesOf(project)).toEqual([]);
  expect([...calledIn(project, 200)]).toEqual(['IsOpen']);
});

test('a seed decides the run', () => {
  expect(play(GUARD, 300, 5)).toEqual(play(GUARD, 300, 5));
  expect(play(GUARD, 300, 5)).not.toEqual(play(GUARD, 300, 6));
});

test('actions take a moment and mostly succeed, and conditions hold for a while', () => {
  const results = (task: string) =>
    play(projectFromScript(`tree("Root")\n  ${task}\n`), 3000)
      .map(({ root }) => root)
      .join('');
  const [action, condition] = [results('Walk'), results('IsNear')];
  expect(action).not.toMatch(/^[SF]|[SF]{2}/);
  expect(action.split('S').length).toBeGreaterThan(4 * action.split('F').length);
  expect(condition).toMatch(/^(S{60,}|F{60,})+(S*|F*)$/);
  expect(new Set(condition)).toEqual(new Set('SF'));
});

test.each([1, 2, 3])('steering passes twelve conditions in a row, with seed %i', (seed) => {
  const tests = Array.from({ length: 12 }, (_, at) => `    ${at % 2 ? 'not ' : ''}IsSet(${at})\n`).join('');
  expect(calledIn(projectFromScript(`tree("Root")\n  sequence\n${tests}    Win\n`), 300, seed)).toContain(
    'Win',
  );
});

test('with no entry, the largest tree that no other runs is chosen', () => {
  const project = projectFromScript('tree("A")\n  Hop\ntree("B")\n  not tree("C")\ntree("C")\n  Skip\n');
  expect(linesOf(project)[0]).toBe('B is the entry, as the largest tree that no other runs.');
  expect([...calledIn(project, 5)]).toEqual(['Skip']);
});

const MODES = `<Fallback>
  <Sequence><ScriptCondition code="mode == 'dock' && battery &lt; 20"/><Dock/></Sequence>
  <Mine><Roam/></Mine>
</Fallback>`;

test('keys that nothing sets take the values that they are compared with, unless they are declared', () => {
  expect(linesOf(mainOf(MODES)).slice(0, 3)).toEqual([
    'Mine has rules of your own, so it acts like Sequence.',
    'mode is set by nothing, so it is one of "dock", "other".',
    'battery is set by nothing, so it is one of 20, 19, 21.',
  ]);
  expect(calledIn(mainOf(MODES))).toEqual(new Set(['Dock', 'Roam']));
  expect(calledIn(mainOf(MODES, { keys: { battery: 80 } }))).toEqual(new Set(['Roam']));
});

test('a subtree’s literal counts as set', () => {
  const more = '<BehaviorTree ID="Sub"><ScriptCondition code="level > 2"/></BehaviorTree>';
  expect(linesOf(mainOf('<SubTree ID="Sub" level="3"/>', { more }))).toEqual([]);
});

test('outputs are written, and a key that is read too early gets a value', () => {
  const project = mainOf(`<Sequence>
    <Script code="tries += 1; name := 'try' .. tries"/><Pick choice_out="{choice}"/>
    <Left _while="choice == 'left'"/><Right _while="choice == 'right'"/>
  </Sequence>`);
  expect(linesOf(project).join('\n')).toMatch(
    /tries is \d if it is read before[^]*choice is an output of Pick/,
  );
  expect(calledIn(project)).toEqual(new Set(['Pick', 'Left', 'Right']));
});

test.each([
  '<RetryUntilSuccessful num_attempts="-1"><IsReady/></RetryUntilSuccessful>',
  '<RetryUntilSuccessful num_attempts="-1"><ScriptCondition code="door == 3"/></RetryUntilSuccessful>',
  '<Repeat num_cycles="-1"><ForceSuccess><IsReady/></ForceSuccess></Repeat>',
  '<Repeat num_cycles="-1"><ReactiveSequence><Aim/><Look/><IsReady/></ReactiveSequence></Repeat>',
])('no tick is endless in %s', (body) => expect(play(mainOf(body), 200)).toHaveLength(200));

test('a project that cannot run is left to its errors', () => {
  const project = projectFromXml(
    '<root BTCPP_format="4"><BehaviorTree ID="A"><Sequence/></BehaviorTree></root>',
  );
  expect(linesOf(project)).toEqual([]);
});

const SQUAD: Project = { ...example('squad'), world: undefined, behaviours: [], scenarios: [] };

test('a guard without its squad gets events and a teammate’s writes, but no parameter or local', () => {
  expect(assumptionsOf(SQUAD).map(({ kind, name }) => `${kind} ${name}`)).toEqual([
    'event noise',
    'key target',
    'team alert',
    'team noiseAt',
  ]);
  expect([...calledIn(SQUAD, 2400)]).toEqual(
    expect.arrayContaining(['Patrol', 'Say', 'MoveTo', 'Attack', 'Chase']),
  );
  expect(assumptionsOf(example('squad')).filter(({ kind }) => kind === 'event')).toEqual([]);
});

test('a held team key is never changed', () => {
  const project: Project = {
    ...projectFromScript(`tree("Root")\n  sequence\n    @check("alarm")\n    Shout\n`),
    blackboard: [{ key: 'alarm', value: false, team: true }],
  };
  const run = traceRun(planHolding(project, ['alarm']).project, dialectOf(project), DEFAULT_SETTINGS);
  expect(calledIn(project)).toContain('Shout');
  expect(Array.from({ length: 900 }, () => run.next().value.calls).flat()).toEqual([]);
});

test('a saved test keeps the events that were sent', () => {
  const empty = { name: 'Saved', seed: 1, stubs: [], inputs: [], expectations: [] };
  const saved = finish(withoutAutopilot(SQUAD, dialectOf(SQUAD), empty, 600, () => true));
  const entriesOf = (replay: Replay) =>
    Array.from({ length: 600 }, () =>
      replay.tick().flatMap((event) => (event.kind === 'enter' ? event.node : [])),
    );
  expect(saved.inputs).toContainEqual(expect.objectContaining({ kind: 'event', event: 'noise' }));
  expect(entriesOf(new Replay(SQUAD, dialectOf(SQUAD), saved))).toEqual(
    entriesOf(new Replay(withAutopilot(SQUAD), dialectOf(SQUAD), empty)),
  );
});

test('a task writes the keys that it declares, with values of their type', () => {
  const project: Project = {
    ...projectFromScript(`tree("Root")\n  sequence\n    Think\n    @check("mood == 'cross'")\n    Shout\n`),
    blackboard: [{ key: 'mood', value: 'calm', oneOf: ['calm', 'cross'] }],
    tasks: [{ name: 'Think', kind: 'action', parameters: [], writes: ['mood'] }],
  };
  expect(linesOf(project)[0]).toBe('mood is an output of Think, which writes one of "cross", "calm".');
  expect(calledIn(project)).toContain('Shout');
});
