import { expect, test } from 'vitest';
import { rig } from '../testing/rig.ts';

/** Each frame lists the controls that are held during it. */
function play(script: string, frames: string[]): string {
  const run = rig(script, {}, { blackboard: [['jump', 'Space']] });
  const results = frames.map((frame) => {
    const [before, held] = [run.agent.input.held, new Set(frame.split(' ').filter(Boolean))];
    const down = new Set([...held].filter((control) => !before.has(control)));
    const up = new Set([...before].filter((control) => !held.has(control)));
    run.agent.input = { held, down, up };
    return run.tick();
  });
  expect(run.logs).toEqual([]);
  return results.join('');
}

test.each([
  ['Key', '"Space"', 'Space'],
  ['Key', '$jump', 'Space'],
  ['MouseButton', '1', 'Mouse1'],
  ['Button', '"Fire"', 'Button:Fire'],
])('the %s nodes follow %s', (device, argument, control) => {
  const frames = ['Z', control, control, '', ''];
  expect(play(`Is${device}Down(${argument})`, frames)).toBe('FSFFF');
  expect(play(`Is${device}Pressed(${argument})`, frames)).toBe('FSSFF');
  expect(play(`Is${device}Up(${argument})`, frames)).toBe('FFFSF');
  expect(play(`Wait${device}Down(${argument})`, frames)).toBe('RSRRR');
  expect(play(`Wait${device}Up(${argument})`, frames)).toBe('RRRSR');
  expect(play(`Wait${device}Down(${argument})`, [control])).toBe('S');
});

test.each([
  ['WaitAnyKeyDown', ['A', 'A', 'Button:Fire', 'Mouse0', 'A', 'B'], 'RRRSRS'],
  ['IsNextKeyDown("A")', ['A', '', 'A', '', 'B'], 'RRSRF'],
  ['IsNextKeyDown("A")', ['', 'Mouse0', 'Mouse0 B', 'A'], 'RRRS'],
  ['HoldKey("A", 0.5)', ['', 'A', 'A', ''], 'RRRS'],
  ['HoldKey("A", 0.5)', ['', '', '', 'A', '', 'A', 'A', ''], 'RRRRFRRS'],
])('%s with %o gives %s', (script, frames, wanted) => {
  expect(play(script, frames)).toBe(wanted);
});

test.each([
  ['IsKeyDown("space")', 'There is no key named "space". Write "Space".'],
  ['WaitKeyUp("Enter")', 'KeyCode names'],
  ['HoldKey("1", 1.0)', '"Alpha1"'],
  ['IsNextKeyDown($none)', '$none must be text, but is null.'],
])('%s fails and says why', (script, message) => {
  const run = rig(script);
  expect(run.tick()).toBe('F');
  expect(run.logs).toEqual([expect.stringContaining(message)]);
});
