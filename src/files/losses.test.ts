import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { SENTRY } from '../dialects/beehave/scene/testing/sentry.ts';
import { DELIVERY } from '../dialects/btcpp/xml/testing/samples.ts';
import { core } from '../dialects/core/dialect.ts';
import { DIALECTS, dialectOf } from '../dialects/registry.ts';
import { writeProjectJson } from '../model/json/write.ts';
import { toScript } from './convert.ts';
import { codeLosses, projectLosses } from './losses.ts';
import { hasExtension, openFiles } from './open.ts';

const open = (text: string, name = 'source') => openFiles([{ name, text }], DIALECTS).document;
const asJson = (text: string, name?: string) => writeProjectJson(open(text, name).project);
const withKeys = (json: string, keys: object) => JSON.stringify({ ...JSON.parse(json), ...keys });
const example = (name: string) =>
  readFileSync(new URL(`../../public/examples/${name}.tickwood.json`, import.meta.url), 'utf8');

function converting(source: string, name: string) {
  const document = open(source);
  const dialect = dialectOf(document.project);
  const format = dialect.formats.find((candidate) => hasExtension(name, candidate));
  const text = format
    ? toScript(document, dialect, format, name).file!.text
    : writeProjectJson(document.project);
  return {
    text,
    over: (old: string) => projectLosses({ name, text: old }, { name, text }, document, dialect, format),
  };
}

const SCRIPT = 'tree("Root")\n\tsequence\n\t\tAim\n\t\tFire(2, 0.5, Mood.Angry)\n\t\tHide\n';
const EDITED = SCRIPT.replace('Hide', 'Duck').replace('(2', '(3');
const JSON_TEXT = asJson(SCRIPT);

describe('a project', () => {
  test.each([
    ['out.json', SCRIPT, EDITED],
    ['out.json', example('guard'), example('guard').replace('< 30', '< 40')],
    ['out.txt', JSON_TEXT, asJson(EDITED)],
    ['out.txt', `// Mine\n${SCRIPT}`, `// Mine\n${EDITED}`],
    ['out.xml', asJson(DELIVERY), asJson(DELIVERY).replace('"Sequence"', '"Fallback"')],
    ['out.tscn', asJson(SENTRY.text), asJson(SENTRY.text).replace('"sequence"', '"selector"')],
  ])('case %#: %s may replace its earlier version, whatever its line ends', (name, before, after) => {
    const [old, next] = [converting(before, name).text, converting(after, name)];
    expect(next.text).not.toBe(old);
    expect([next.over(old), next.over(old.replaceAll('\n', '\r\n'))]).toEqual([[], []]);
  });

  test.each([
    ['out.txt', JSON_TEXT, `// Mine\n${SCRIPT}`, 'line 1: // Mine'],
    ['out.txt', JSON_TEXT, SCRIPT.replace('Aim', 'Aim // Slowly'), 'the comment "Slowly"'],
    ['out.txt', JSON_TEXT, 'Buy milk', 'all of it'],
    ['out.txt', JSON_TEXT, 'tree("Root")\n\tsequence\n\t\tSwim\n\t\tDive', 'another project'],
    ['out.xml', asJson(DELIVERY), DELIVERY, '<!--'],
    ['out.tscn', asJson(SENTRY.text), SENTRY.text, '[node name='],
    ['out.json', SCRIPT, '{"name": "game"}', 'all of it'],
    ['out.json', SCRIPT, asJson(DELIVERY), 'all of it'],
    ['out.json', SCRIPT, example('guard'), 'another project'],
    ['out.json', SCRIPT, withKeys(JSON_TEXT, { trees: [], scripts: ['a.txt'] }), 'a companion'],
    ['out.json', SCRIPT, withKeys(JSON_TEXT, { scenarios: [{ name: 'Aims' }] }), 'the scenario "Aims"'],
    [
      'out.json',
      SCRIPT,
      withKeys(JSON_TEXT, { behaviours: [{ task: 'Aim', kind: 'code', code: '' }] }),
      'the code of Aim',
    ],
    [
      'out.json',
      SCRIPT,
      withKeys(JSON_TEXT, { tasks: [{ name: 'Aim', kind: 'action' }] }),
      'the declaration of Aim',
    ],
    ['out.json', SCRIPT, withKeys(JSON_TEXT, { $schema: 'x' }), '$schema'],
    ['out.json', SCRIPT, JSON_TEXT.replace('"Root.2"', '"k3x9"'), 'the node Aim in Root'],
  ])('case %#: %s names what it would lose', (name, source, old, loss) => {
    expect(converting(source, name).over(old).join('\n')).toContain(loss);
  });
});

describe.each(core.codeExports)('$title', async (code) => {
  const { write, untouched } = await code.load();
  const codeOf = (text: string) => write(open(text).project);
  const losses = (old: string, next: string) =>
    codeLosses({ name: '', text: old }, { name: '', text: next }, untouched);
  const described = (description: string) =>
    codeOf(withKeys(JSON_TEXT, { tasks: [{ name: 'Aim', kind: 'action', description }] }));

  test('an untouched file may be replaced, however the project has changed', () => {
    const versions = [SCRIPT, EDITED, example('guard'), example('courier')].map(codeOf);
    for (const old of versions)
      for (const next of versions) expect(losses(old.replaceAll('\n', '\r\n'), next)).toEqual([]);
    expect(losses(described('Up'), described('Down'))).toEqual([]);
  });

  test('code or a comment on any line is a loss', () => {
    const lines = described('Up').split('\n');
    const comment = { '.gd': '## Mine', '.cs': '// Mine', '.ts': '/** Mine */' }[code.extension]!;
    for (const added of ['aim(target)', comment]) {
      lines.forEach((_, at) => {
        const old = lines.toSpliced(at, 0, added).join('\n');
        expect(losses(old, described('Up'))).toContain(`line ${at + 1}: ${added}`);
      });
    }
  });

  test('so is a changed result or type', () => {
    const old = codeOf(SCRIPT)
      .replace('.SUCCEEDED', '.RUNNING')
      .replace('.Succeed();', '.Fail();')
      .replace(': number', ': Shots');
    expect(losses(old, codeOf(EDITED))).toHaveLength(1);
  });
});
