import { readFileSync, readdirSync } from 'node:fs';
import { expect, it } from 'vitest';
import { dialectOf, loadDialects } from '../../dialects/loader.ts';
import { createProject } from '../../model/project.ts';
import { PAGES, placeOf, searchManual } from './manual.ts';
import { placeOfLink, readPage } from './page.ts';
import type { Place } from './topic.ts';

await loadDialects();

const DIALECTS = readdirSync('src/dialects', { recursive: true, encoding: 'utf8' })
  .flatMap((path) => /^(\w+)[\\/]dialect\.ts$/.exec(path)?.[1] ?? [])
  .map((id) => dialectOf(createProject('', id, [])));

const exists = (place?: Place) =>
  !!place && !!PAGES.get(place.page)?.html.includes(place.anchor ? `data-anchor="${place.anchor}"` : '');

/** A code follows `code:`, or is among the first arguments of a function that makes a problem. */
const CODE = /(?:\bcode: |\b(?:warning|error|loadError)\(\s*(?:(?:\w+|\{[^}]*\}),\s*)?)'([a-z\d-]+)'/g;

function codesIn(folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((path) => path.endsWith('.ts') && !path.includes('test'))
    .flatMap((path) =>
      [...readFileSync(`${folder}/${path}`, 'utf8').matchAll(CODE)].map(([, code]) => code!),
    );
}

it.each(DIALECTS)('has a place for every node type of $id', (dialect) => {
  expect([...dialect.nodeTypes.keys()].filter((node) => !exists(placeOf({ node }, dialect)))).toEqual([]);
});

it.each(DIALECTS)('has a place for every problem code of $id', (dialect) => {
  const own = codesIn(`src/dialects/${dialect.id}`);
  const shared = [...codesIn('src/model'), ...codesIn('src/files')];
  expect(own.length).toBeGreaterThan(5);
  expect(shared).toEqual(expect.arrayContaining(['child-count', 'unknown-tree', 'absent-tree']));
  expect(
    [...new Set([...own, ...shared])].filter((problem) => !exists(placeOf({ problem }, dialect))),
  ).toEqual([]);
});

it("prefers the dialect's own account of a code", () => {
  expect(
    Object.fromEntries(
      DIALECTS.map((dialect) => [dialect.id, placeOf({ problem: 'unset-key' }, dialect)?.page]),
    ),
  ).toMatchObject({ core: 'problems', beehave: 'beehave' });
});

it.each([...PAGES.values()])('$name has no dead link or picture', ({ html }) => {
  const links = [...html.matchAll(/href="(#[^"]*)"/g)].map(([, href]) => href!);
  expect(links.filter((href) => !exists(placeOfLink(href)))).toEqual([]);
  expect(html).not.toContain('src=""');
});

it("leaves out the contributors' pages, and shows HTML and links that lead nowhere as text", () => {
  expect(PAGES.has('architecture')).toBe(false);
  const { html } = readPage('a', '# A\n\n<Sequence> [Layers](architecture.md)', {
    pages: new Set(),
    images: new Map(),
  });
  expect(html).toContain('<p>&lt;Sequence&gt; Layers</p>');
});

it('finds a section by its title before those that mention it', () => {
  expect(searchManual('breakpoints')[0]).toMatchObject({ page: 'debugging', anchor: 'breakpoints' });
  expect(searchManual(' ')).toEqual([]);
});
