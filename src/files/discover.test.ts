import { expect, test } from 'vitest';
import { GUARD, PATROL, SCRIPTS } from '../dialects/beehave/format/testing/samples.ts';
import { loadDialects } from '../dialects/loader.ts';
import { findProjects } from './discover.ts';
import { decodeFile } from './encoding.ts';

const DIALECTS = await loadDialects();

async function find(files: Record<string, string | Uint8Array>) {
  const entries = Object.entries(files).map(([name, content]) => ({
    name,
    read: (path: string) =>
      decodeFile(path, typeof content === 'string' ? new TextEncoder().encode(content) : content),
  }));
  const { projects, skipped } = await findProjects('top', entries, DIALECTS);
  expect(new Set(projects.map(({ name }) => name)).size).toBe(projects.length);
  return {
    projects: projects.map((project) => project.files.map(({ name }) => name).join(' ')),
    skipped: skipped.map(({ place, code }) => `${place.file} ${code}`),
  };
}
const projectsOf = async (files: Parameters<typeof find>[0]) => (await find(files)).projects;

const tree = (name: string, ...calls: string[]) =>
  `tree("${name}")\n\tsequence\n\t\tAct\n${calls.map((call) => `\t\ttree("${call}")\n`).join('')}`;
const xml = (inner: string) => `<root BTCPP_format="4">${inner}</root>`;
const xmlTree = (id: string, node = '<Act/>') => `<BehaviorTree ID="${id}">${node}</BehaviorTree>`;
const json = (rest: object) => JSON.stringify({ format: 'tickwood', version: 1, ...rest });
const latin1 = (text: string) => Uint8Array.from(text, (letter) => letter.charCodeAt(0));
const ROOT = tree('Root');

test('each entry is a project, and takes the nearest library that does not clash with it', async () => {
  expect(
    await projectsOf({
      'a/one.txt': tree('Root', 'Flee'),
      'a/two.txt': tree('Root', 'Flee'),
      'a/whole.txt': ROOT + tree('Flee'),
      'b/three.txt': tree('Root', 'Flee'),
      'b/deep/flee.txt': tree('Flee'),
      'flee.txt': tree('Flee', 'Hide'),
      'hide.txt': tree('Hide'),
    }),
  ).toEqual([
    'a/one.txt flee.txt hide.txt',
    'a/two.txt flee.txt hide.txt',
    'a/whole.txt',
    'b/three.txt b/deep/flee.txt',
  ]);
});

test('a script that calls into a project joins it, and one that nothing links stands alone', async () => {
  const files = { 'a.txt': tree('Extra', 'Flee'), 'b.txt': ROOT + tree('Flee'), 'c.txt': tree('Idle') };
  expect(await projectsOf(files)).toEqual(['b.txt a.txt', 'c.txt']);
});

test('XML files join by includes, by IDs, in circles too, and by the models that they use', async () => {
  expect(
    await projectsOf({
      'a/main.xml': xml(`<include path="../parts/dock.xml"/>${xmlTree('Main', '<SubTree ID="Dock"/>')}`),
      'a/dock.xml': xml(xmlTree('Dock')),
      'parts/dock.xml': xml(xmlTree('Dock', '<Plug/>')),
      'models.xml': xml('<TreeNodesModel><Action ID="Plug"/></TreeNodesModel>'),
      'unused.xml': xml('<TreeNodesModel><Action ID="Fly"/></TreeNodesModel>'),
      'c/ping.xml': xml(xmlTree('Ping', '<SubTree ID="Pong"/>')),
      'c/pong.xml': xml(xmlTree('Pong', '<SubTree ID="Ping"/>')),
    }),
  ).toEqual(['a/dock.xml', 'a/main.xml parts/dock.xml models.xml', 'c/ping.xml c/pong.xml']);
});

test('a companion comes with its script, and brings the others that it was saved with', async () => {
  expect(
    await find({
      'a.BT.txt': ROOT,
      'a.tickwood.json': json({ trees: [{ name: 'Root', root: { type: 'fail' } }] }),
      'a.companion.tickwood.json': json({ scripts: ['a.BT.txt', 'spare.txt'] }),
      'lib/spare.txt': tree('Spare'),
      'gone.tickwood.json': json({ scripts: ['gone.txt'] }),
    }),
  ).toEqual({
    projects: ['a.BT.txt lib/spare.txt a.companion.tickwood.json', 'a.tickwood.json'],
    skipped: ['gone.tickwood.json companion'],
  });
});

test('a shared file’s companion serves one project, and an included file with its own is one too', async () => {
  expect(
    await projectsOf({
      'a.txt': tree('Root', 'Flee', 'Hide'),
      'b.txt': tree('Root', 'Flee', 'Hide'),
      'flee.txt': tree('Flee'),
      'flee.tickwood.json': json({ scripts: ['flee.txt', 'b.txt'] }),
      'hide.txt': tree('Hide'),
      'hide.tickwood.json': json({ scripts: ['hide.txt'] }),
      'main.xml': xml(`<include path="part.xml"/>${xmlTree('Main')}`),
      'part.xml': xml(xmlTree('Part')),
      'part.tickwood.json': json({ dialect: 'btcpp', scripts: ['part.xml'] }),
    }),
  ).toEqual([
    'a.txt flee.txt hide.txt hide.tickwood.json',
    'b.txt flee.txt hide.txt flee.tickwood.json',
    'main.xml part.xml',
    'part.xml part.tickwood.json',
  ]);
});

test('other files pass silently, and trees that cannot be read do not', async () => {
  expect(
    await find({
      'package.xml': '<package><name>a</name></package>',
      'strings.xml': '<root><data/>',
      'CMakeLists.txt': '#Options\n  set(A 1)\n',
      'notes.txt': 'tree (a tall plant)\n',
      'empty.txt': '',
      'café.txt': latin1('café'),
      'package.json': '{',
      'report.json': '{"format":"tickwood","trees":1,"problems":[]}',
      'case.json': json({ format: 'Tickwood' }),
      'cut.json': json({}).slice(0, -1),
      'cut.xml': `<<<<<<< HEAD\n${xml(xmlTree('A'))}`,
      'empty.BT.txt': '',
      'latin1.txt': latin1(`// café\n${ROOT}`),
      'new.txt': '#Root\n\tAct\n',
    }),
  ).toEqual({
    projects: [],
    skipped: [
      'case.json unknown-format',
      'cut.json syntax',
      'cut.xml syntax',
      'empty.BT.txt empty-file',
      'latin1.txt encoding',
      'new.txt unknown-format',
    ],
  });
});

test('a broken file stays in a project that includes it, or if it has a companion', async () => {
  expect(
    await find({
      'main.xml': xml('<include path="part.xml"/>'),
      'part.xml': xml('<BehaviorTree>'),
      'tested.txt': 'tree("Root"',
      'tested.tickwood.json': json({ scripts: ['tested.txt'] }),
    }),
  ).toEqual({ projects: ['main.xml part.xml', 'tested.txt tested.tickwood.json'], skipped: [] });
});

test('the deepest .gitignore has the last word', async () => {
  expect(
    await projectsOf({
      '.gitignore': 'gen/\r\n*.old.txt\r\n/top.txt\r\n',
      'a/.gitignore': latin1('# café\n!gen/\n!keep.old.txt\n'),
      ...Object.fromEntries(
        'top.txt gen/x.txt a/top.txt a/gen/x.txt a/gen/x.old.txt a/keep.old.txt Gen/x.txt'
          .split(' ')
          .map((name) => [name, ROOT]),
      ),
    }),
  ).toEqual(['Gen/x.txt', 'a/gen/x.txt', 'a/keep.old.txt', 'a/top.txt']);
});

test('what tools generate is skipped, but not a folder of the user’s with the same name', async () => {
  const names =
    '.git/x node_modules/x build/x u/Library/x u/Assets/Library/x r/install/x r/build/x r/src/a/build/x';
  expect(await projectsOf(Object.fromEntries(names.split(' ').map((name) => [`${name}.txt`, ROOT])))).toEqual(
    ['r/src/a/build/x.txt', 'u/Assets/Library/x.txt'],
  );
});

test('each Godot project is one, with what it needs of the files that git ignores', async () => {
  const game = (folder: string) =>
    Object.fromEntries(
      [
        GUARD,
        PATROL,
        ...SCRIPTS,
        { name: 'project.godot', text: '' },
        { name: 'addons/beehave/plugin.cfg', text: '[plugin]\nversion="2.8.1"\n' },
        { name: 'addons/demo.tscn', text: PATROL.text.replace(/ uid=".*?"/, '') },
        { name: 'build/mason.tscn', text: PATROL.text.replace(/ uid=".*?"/, '') },
        { name: 'src/notes.md', text: '' },
      ].map(({ name, text }) => [folder + name, text]),
    );
  const projects = await projectsOf({ '.gitignore': 'addons/\n', ...game('a/'), ...game('b/c/') });
  expect(projects).toHaveLength(2);
  expect(projects[0]!.replaceAll(/(^| )a\//g, '$1b/c/')).toBe(projects[1]);
  expect(projects[0]).toMatch(/build\/mason.tscn.*addons\/beehave\/plugin.cfg/);
  expect(projects[0]).not.toContain('demo');
});
