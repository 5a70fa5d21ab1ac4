import { randomBytes } from 'node:crypto';
import { expect, test } from 'vitest';
import { withoutSendersFolders } from './sent-names.ts';
import { packedContentOf } from './web-page-parts.ts';
import { type PageContent, asSent, pageHtml, readPageContent, sizeFault } from './web-page.ts';

const EDITOR = { policy: "default-src 'none'", loader: 'start();' };
const HOSTILE = '</script><!--<script>\u2028\u0000$&\ud800';

const read = (html: string) => readPageContent({ name: 'a.html', text: packedContentOf(html)! });

test('users’ text comes back whole, and is nowhere in the markup', async () => {
  const name = '<!--<script>\u2028.txt';
  const content: PageContent = {
    files: [{ name, text: HOSTILE, bom: 'utf-16le' }],
    base: { title: name, files: [{ name, text: '' }] },
    overrides: { tree: HOSTILE, set: [{ name: HOSTILE, value: HOSTILE }] },
  };
  const html = await pageHtml(EDITOR, content);
  expect(await read(html)).toMatchObject(content);
  expect(html.replace(packedContentOf(html)!, '')).toBe(
    (await pageHtml(EDITOR, { files: [] })).replace(/(id="tickwood-content">)[^<]*/, '$1'),
  );
  expect(packedContentOf(html)).toMatch(/^[\w+/=]+$/);
});

test('a page that was cut short is refused by name', async () => {
  const html = await pageHtml(EDITOR, { files: [{ name: 'a.txt', text: 'tree("Root") Wait' }] });
  await expect(read(html.slice(0, html.indexOf('</script>') - 12))).rejects.toMatchObject({
    message: expect.stringContaining('damaged'),
    place: { file: 'a.html' },
  });
});

test('a page over the limit is told its size', async () => {
  const text = randomBytes(2_400_000).toString('base64');
  expect(sizeFault(await pageHtml(EDITOR, { files: [{ name: 'a', text }] }))).toMatch(/be 3\.2\d MB.* 3 MB/);
  expect(sizeFault(await pageHtml(EDITOR, { files: [] }))).toBeUndefined();
});

test.each([
  [['/home/ann/robot/a.xml'], ['a.xml']],
  [
    ['C:\\Users\\Ann\\robot\\a.xml', 'C:\\Users\\Ann\\robot\\parts\\b.xml'],
    ['a.xml', 'parts/b.xml'],
  ],
  [
    ['../../robot/a.xml', '../../robot/b.xml'],
    ['a.xml', 'b.xml'],
  ],
  [
    ['/home/ann/secret/a.xml', '/opt/ros/share/b.xml'],
    ['a.xml', 'b.xml'],
  ],
  [
    ['/home/ann/one/a.xml', '/home/bob/two/a.xml'],
    ['a.xml', '2/a.xml'],
  ],
  [
    ['a.xml', '/srv/ann/b.xml', '../../ann/c.xml'],
    ['a.xml', 'b.xml', 'c.xml'],
  ],
  [
    ['/tmp/game/ai/a.tscn', '/tmp/game/ai/tasks/b.gd'],
    ['ai/a.tscn', 'ai/tasks/b.gd'],
  ],
])('%j are sent as %j', (names, sent) => {
  const files = names.map((name) => ({ name, text: 'path="res://ai/tasks/b.gd"' }));
  expect(withoutSendersFolders(files).map(({ name }) => name)).toEqual(sent);
});

test.each([
  ['/home/ann/old.xml', 'old.xml'],
  ['C:\\Users\\Ann Lee\\old.xml', 'old.xml'],
  ['origin/main:/home/ann/a.xml', 'origin/main:a.xml'],
  ['HEAD~1:trees/a.xml', 'HEAD~1:trees/a.xml'],
  ['the last commit', 'the last commit'],
])('the title %s is sent as %s', (title, sent) => {
  expect(asSent({ files: [], base: { title, files: [] } }).base!.title).toBe(sent);
});
