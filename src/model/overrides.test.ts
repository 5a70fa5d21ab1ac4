import { expect, test } from 'vitest';
import { btcpp } from '../dialects/btcpp/dialect.ts';
import { core } from '../dialects/core/dialect.ts';
import { declareKey } from './edits/simulation.ts';
import { withOverrides, withoutOverrides } from './overrides.ts';
import { createProject } from './project.ts';

const trees = (...names: string[]) =>
  names.map((name, at) => ({ id: `t${at}`, name, root: null, loose: [] }));
const plain = {
  ...createProject('Test', 'core', trees('A', 'B')),
  entry: 'A',
  blackboard: [{ key: 'squad', value: { size: 3 } }],
};
const setting = (name: string) => ({ set: [{ name, value: 'true' }] });

test('--set writes a field where Set would', () => {
  expect(withOverrides(plain, core, setting('squad.alert')).blackboard).toEqual([
    { key: 'squad', value: { size: 3, alert: true } },
  ]);
  expect(() => withOverrides(plain, core, setting('squad.size.big'))).toThrow('3 has no fields');
  expect(withOverrides(plain, btcpp, setting('squad.alert')).blackboard[1]!.key).toBe('squad.alert');
});

test('overrides are taken out of an edited project, and what the user changed stays', () => {
  const set = ['squad', 'laps'].map((name) => ({ name, value: '2' }));
  const shown = withOverrides(plain, btcpp, { tree: 'B', set, setting: [{ name: 'nav2', value: 'humble' }] });
  expect(withoutOverrides(shown, plain, shown)).toEqual(plain);
  const renamed = { trees: trees('C', 'D'), entry: 'D' };
  expect(withoutOverrides(declareKey({ ...shown, ...renamed }, 'laps', 5), plain, shown)).toEqual(
    declareKey({ ...plain, ...renamed, entry: 'C' }, 'laps', 5),
  );
});
