import type { Highlight, Language, Suggestion } from '../../../model/dialect.ts';
import type { Project } from '../../../model/project.ts';
import { beehaveNodes } from '../node-set.ts';
import { propertyName } from './properties.ts';

const TOKEN =
  /(?<comment>(?:;|^[ \t]*#).*)|(?<string>[&^]?"[^"\\]*(?:\\[^][^"\\]*)*"?)|(?<keyword>(?<=^\[)\w+)|(?<literal>-?\b\d[\d.e]*|\b(?:true|false|null)\b)|(?<builtIn>\b[A-Z]\w*(?=\())|\w+/gm;

function* highlight(text: string): Generator<Highlight> {
  for (const { 0: token, index, groups } of text.matchAll(TOKEN)) {
    const kind = Object.keys(groups!).find((name) => groups![name] !== undefined) as
      Highlight['kind'] | undefined;
    if (kind) yield { from: index, to: index + token.length, kind };
  }
}

function suggest(project: Project, line: string): ReturnType<Language['suggest']> {
  const types = [...beehaveNodes.nodeTypes.values()];
  const path = /^\[ext_resource .*\bpath="([^"]*)$/.exec(line)?.[1];
  if (path !== undefined) {
    const suggestions = types.flatMap(({ script, description }): Suggestion[] =>
      script ? [{ label: `res://addons/beehave/${script}`, kind: 'builtIn', description }] : [],
    );
    return { from: line.length - path.length, suggestions };
  }
  if (!/^\w+$/.test(line)) return undefined;
  const ports = [...types, ...project.tasks].flatMap((owner) => owner.ports ?? []);
  const byName = new Map(ports.map(({ name, description }) => [propertyName(name), description]));
  const suggestions = [...byName].map(([label, description]): Suggestion => ({
    label,
    text: `${label} = `,
    kind: 'builtIn',
    description,
  }));
  return { from: 0, suggestions };
}

/** Sections cut out of a scene mean nothing without its resources, so there are no fragments. */
export const language: Language = { lineComment: ';', highlight, suggest, wrapFragment: () => undefined };
