import { readFileSync } from 'node:fs';

export function manualPage(name: string) {
  return readFileSync(new URL(`../../docs/${name}.md`, import.meta.url), 'utf8');
}

/** All the code that a page of the manual has in one language. */
export function samplesOf(page: string, language: string) {
  const blocks = [...manualPage(page).matchAll(new RegExp(`^\`\`\`${language}\r?\n(.*?)^\`\`\``, 'gms'))];
  if (blocks.length === 0) throw new Error(`docs/${page}.md has no ${language} sample.`);
  return blocks.map(([, code]) => code).join('\n');
}

/** The lines that a sample's comments say it prints. */
export function promisedOutput(sample: string) {
  return [...sample.matchAll(/\/\/ Prints: (.*)/g)].map(([, line]) => line);
}
