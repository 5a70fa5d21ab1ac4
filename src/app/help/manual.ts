// The users' pages of docs/, built into a part of the app that is fetched when someone asks for help.
import type { NodeSet } from '../../model/node-type.ts';
import { type Entry, type Page, readPage } from './page.ts';
import type { Place, Topic } from './topic.ts';

const SOURCES = import.meta.glob<string>(
  ['../../../docs/*.md', '!**/architecture.md', '!**/performance.md'],
  { query: '?raw', import: 'default', eager: true },
);
const IMAGES = import.meta.glob<string>(['../../../docs/images/*', '!**/editor.png'], {
  import: 'default',
  eager: true,
});

const pathInDocs = (path: string): string => path.replace('../../../docs/', '');
const texts = new Map(
  Object.entries(SOURCES).map(([path, text]) => [pathInDocs(path).replace(/\.md$/, ''), text]),
);
const targets = {
  pages: new Set(texts.keys()),
  images: new Map(Object.entries(IMAGES).map(([path, address]) => [pathInDocs(path), address])),
};

export const PAGES: ReadonlyMap<string, Page> = new Map(
  [...texts].map(([name, text]) => [name, readPage(name, text, targets)]),
);

const ORDER = {
  'Build a tree': 'tutorial editing nodes script problems saving folders diff compare sharing',
  'Run and debug':
    'autopilot tasks world world-tasks debugging recordings scenarios explorer live live-beehave live-robots',
  'Use it in a game': 'library godot panda',
};
const listed = new Set(Object.values(ORDER).join(' ').split(' '));

/** The table of contents. A page that is not listed above comes last. */
export const CONTENTS: readonly (readonly [heading: string, pages: readonly Page[]])[] = [
  ...Object.entries(ORDER).map(
    ([heading, names]) => [heading, names.split(' ').map((name) => PAGES.get(name)!)] as const,
  ),
  ['Reference', [...PAGES.values()].filter(({ name }) => !listed.has(name))],
];

const ENTRIES = CONTENTS.flatMap(([, pages]) => pages.flatMap(({ entries }) => entries));

/**
 * A node is its row under the dialect's heading in the node reference. A problem is a row that starts with its code,
 * or else a section that names it: first on the page that has the dialect's id as its name, then on Problems.
 */
export function placeOf(topic: Topic, dialect: NodeSet): Place | undefined {
  if ('page' in topic) return topic;
  if ('node' in topic)
    return PAGES.get('nodes')!.entries.find(
      ({ trail, codes }) => trail[1] === dialect.title && codes?.[1]?.includes(topic.node),
    );
  const entries = [dialect.id, 'problems'].flatMap((name) => PAGES.get(name)?.entries ?? []);
  return (
    entries.find(({ codes }) => codes?.[0]?.includes(topic.problem)) ??
    entries.find(({ text }) => text.includes(`\`${topic.problem}\``))
  );
}

const MOST_FOUND = 30;

/** The sections and rows that hold every word. Those with the words in their title come first. */
export function searchManual(query: string): Entry[] {
  const words = query.toLowerCase().match(/\S+/g);
  if (!words) return [];
  const holds = (...parts: string[]): boolean => {
    const text = parts.join(' ').toLowerCase();
    return words.every((word) => text.includes(word));
  };
  const rank = ({ title, codes }: Entry): number =>
    title.toLowerCase().startsWith(words.join(' ')) ? 0 : (holds(title) ? 1 : 3) + (codes ? 1 : 0);
  return ENTRIES.filter(({ title, text, trail }) => holds(title, text, ...trail) && !holds(...trail))
    .toSorted((first, second) => rank(first) - rank(second))
    .slice(0, MOST_FOUND);
}
