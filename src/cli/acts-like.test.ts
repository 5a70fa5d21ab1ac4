import { beforeEach, expect, test } from 'vitest';
import { SENTRY } from '../dialects/beehave/format/testing/sentry.ts';
import { builtCli } from './testing/built-cli.ts';

const { write, run } = builtCli();

beforeEach(() => write({ [SENTRY.name]: SENTRY.text }));

const runSentry = (...options: string[]) =>
  run('run', SENTRY.name, '--ticks', '1', '--stub', 'watch=S', ...options);

test('the refusal to guess names the option, and the types that fit', async () => {
  const { code, out, err } = await runSentry();
  expect({ code, out }).toEqual({ code: 1, out: '' });
  expect(err).toMatch(/^sentry\.tscn:\d+: error: The run cannot start\. Patience: /);
  expect(err).toMatch(/--acts-like patient_succeeder=TYPE, .*time_limiter/);
});

test.each([
  ['succeeder', 'S'],
  ['inverter', 'F'],
])('a custom decorator runs as %s, with no warning', async (type, root) => {
  const { code, out, err } = await runSentry('--acts-like', `patient_succeeder=${type}`, '--json');
  expect({ code, err }).toEqual({ code: 0, err: '' });
  expect(JSON.parse(out)).toMatchObject({ calls: ['watch'], root });
});

test.each([
  ['patient_succeeder', 'a built-in type'],
  ['Patience=inverter', 'There are: patient_succeeder.'],
  ['patient_succeeder=blackboard_set', 'cannot act like blackboard_set. Choose from: '],
])('--acts-like %s is wrong usage', async (option, message) => {
  expect(await runSentry('--acts-like', option)).toEqual({
    code: 2,
    out: '',
    err: expect.stringContaining(message),
  });
});

test('a missing stand-in that does not stop the run is a warning, until it is given', async () => {
  const text = '<root BTCPP_format="4"><BehaviorTree ID="Main"><Mine><Aim/></Mine></BehaviorTree></root>';
  await write({ 'main.xml': text });
  expect((await run('run', 'main.xml')).err).toContain('[no-stand-in]');
  expect(await run('run', 'main.xml', '--acts-like', 'Mine=Inverter')).toMatchObject({ code: 0, err: '' });
});
