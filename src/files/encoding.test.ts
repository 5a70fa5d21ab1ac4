import { expect, test } from 'vitest';
import { decodeFile, encodeFile } from './encoding.ts';

const xml = (label: string, body: string) => `<?xml version="1.0" encoding="${label}"?>\r\n${body}`;
const bytesOf = (text: string) => new Uint8Array(Buffer.from(text, 'latin1'));

test.each([
  ['Shift_JIS', '<!-- \x8f\x84\x89\xf1 -->', '<!-- 巡回 -->'],
  ['ISO-8859-1', '<!-- Pr\xfcfe \x80 -->', '<!-- Prüfe \x80 -->'],
  ['windows-1252', '<!-- \x80 -->', '<!-- € -->'],
  ['GB2312', '<A name="\xd1\xb2"/>', '<A name="巡"/>'],
  ['UTF-16', '<!-- \xc3\xbc -->', '<!-- ü -->'],
  ['unheard-of', '<!-- \xc3\xbc -->', '<!-- ü -->'],
  ['ISO-8859-1', '<A b="1 > &#x20AC;">&#x1F332;</A>', '<A b="1 > €">🌲</A>'],
  ['Shift_JIS', "<A b='&#xA5;\\'/>", "<A b='¥\\'/>"],
  ['US-ASCII', '<A b="&#xFC;"/>', '<A b="ü"/>'],
  [
    'latin1',
    '<A b="&#xFC;&#x3C;&#8364;"/><!-- &#x20AC; -->',
    '<A b="&#xFC;&#x3C;&#8364;"/><!-- &#x20AC; -->',
  ],
])('XML in %s reads and writes %j', async (label, stored, shown) => {
  const [bytes, file] = [bytesOf(xml(label, stored)), { name: 'a.xml', text: xml(label, shown) }];
  expect(await decodeFile('a.xml', bytes)).toEqual(file);
  expect([...(await encodeFile(file))]).toEqual([...bytes]);
});

test.each(['<!-- a="€" -->', '<€/>', '<A €="1"/>', '<![CDATA[€]]>'])(
  'a character that no reference can stand for is refused in %s',
  async (body) => {
    const saving = encodeFile({ name: 'a.xml', text: xml('ISO-8859-1', body) });
    await expect(saving).rejects.toThrow(/ISO-8859-1.*"€".*line 2/);
  },
);

test('a byte-order mark overrules the declaration', async () => {
  const file = { name: 'a.xml', text: xml('Shift_JIS', '<!-- 🌲 -->'), bom: 'utf-8' } as const;
  expect(await decodeFile('a.xml', await encodeFile(file))).toEqual(file);
});

test('bytes that the declared encoding lacks are refused', async () => {
  await expect(decodeFile('a.xml', bytesOf(xml('Shift_JIS', '\x81 ')))).rejects.toThrow('not Shift_JIS text');
});
