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
  expect(err).toMatch(/^sentry\.tscn:\d+: error: The run cannot start\. Patience: /m);
  expect(err).toMatch(/--acts-like patient_succeeder=TYPE, .*time_limiter/);
});

test.each([
  ['succeeder', 'S'],
  ['inverter', 'F'],
])('a custom decorator runs as %s, with no warning about it', async (type, root) => {
  const { code, out, err } = await runSentry('--acts-like', `patient_succeeder=${type}`, '--json');
  expect({ code, err }).toEqual({ code: 0, err: expect.stringMatching(/^.*\[missing-files\]\n$/) });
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

const writeXml = (body: string) =>
  write({ 'main.xml': `<root BTCPP_format="4"><BehaviorTree ID="Main">${body}</BehaviorTree></root>` });

test('own controls are refused once, however often they are used', async () => {
  await writeXml('<Sequence><Mine><Aim/></Mine><Mine><Fire/></Mine></Sequence>');
  const { code, out, err } = await run('run', 'main.xml');
  expect({ code, out }).toEqual({ code: 1, out: '' });
  expect(err.trimEnd().split('\n')).toEqual([
    expect.stringContaining('1 more node'),
    expect.stringContaining('--acts-like Mine=TYPE'),
  ]);
  expect(await run('run', 'main.xml', '--acts-like', 'Mine=Inverter')).toMatchObject({ code: 0, err: '' });
});

test('a stand-in that needs a port can be given one', async () => {
  await writeXml('<Mine><Aim/></Mine>');
  expect((await run('run', 'main.xml', '--acts-like', 'Mine=Repeat')).err).toContain(
    'Mine=Repeat,num_cycles=VALUE',
  );
  expect((await run('run', 'main.xml', '--acts-like', 'Mine=Repeat,times=2')).err).toContain(
    'There are: num_cycles.',
  );
  expect(
    (await run('run', 'main.xml', '--ticks', '1', '--acts-like', 'Mine=Repeat,num_cycles=2')).out,
  ).toContain('Aim, Aim\n');
});

test('a tick that would never end stops the run, and names a stub to give', async () => {
  await writeXml('<Repeat num_cycles="-1"><Sequence><IsFree/><Walk/></Sequence></Repeat>');
  const { code, out, err } = await run('run', 'main.xml');
  expect({ code, out }).toEqual({ code: 1, out: '' });
  expect(err.trimEnd().split('\n')).toEqual([
    expect.stringContaining('fault in tick 1'),
    expect.stringContaining('--stub Walk=RS'),
  ]);
});
