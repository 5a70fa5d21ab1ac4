import { readFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { isSameContent } from '../files/file-list.ts';
import { PACKED_EDITOR_FILE, packedContentOf } from '../files/web-page-parts.ts';
import {
  type PackedEditor,
  type PageContent,
  asSent,
  describeBytes,
  pageHtml,
  readPageContent,
  sizeFault,
} from '../files/web-page.ts';
import { InputError } from '../model/problem.ts';
import type { TextFile } from '../model/text-file.ts';
import { systemCause, tell } from './output.ts';
import { isUntouchedOutput, rememberOutput } from './outputs.ts';
import { eachOption } from './overrides.ts';
import { lossesAt } from './overwriting.ts';
import { writeTextFiles } from './write-files.ts';

export const WEB_PAGE_EXTENSION = '.html';

type Content = Pick<PageContent, 'files' | 'base' | 'overrides'>;

async function packedEditor(): Promise<PackedEditor> {
  const file = fileURLToPath(new URL(/* @vite-ignore */ `../app/${PACKED_EDITOR_FILE}`, import.meta.url));
  const text = await readFile(file, 'utf8').catch((error: unknown) => {
    const message = `The editor cannot be read: ${systemCause(error)}. Build or install Tickwood again.`;
    throw new InputError('unreadable', message, { file });
  });
  return JSON.parse(text) as PackedEditor;
}

/** What the old file holds that the new page would not. */
async function lostFrom(old: TextFile, { files, base }: Content): Promise<string[]> {
  const packed = packedContentOf(old.text);
  const held = packed && (await readPageContent({ ...old, text: packed }).catch(() => undefined));
  if (!held) return ['all of it, which is not a page that Tickwood can read'];
  const kept = [...files, ...(base?.files ?? [])];
  const lost = [...held.files, ...(held.base?.files ?? [])].filter(
    (file) => !kept.some((other) => isSameContent(file, other)),
  );
  return [
    ...new Set(lost.map(({ name }) => `its version of ${name}`)),
    ...(held.run ? ['its recording'] : []),
    ...(held.place ? ['its breakpoints and view'] : []),
  ];
}

function describeContent(content: Content): string[] {
  const { files, base, overrides = {} } = asSent(content);
  return [
    'the whole editor',
    ...files.map(({ name }) => `all of ${name}`),
    ...(base?.files.map(({ name }) => `all of ${name} (${base.title}), to compare with`) ?? []),
    ...eachOption(overrides).map(([words]) => words),
  ];
}

/**
 * Writes the editor and the content as one page, and says on standard error what that includes. Throws an
 * `InputError` if it would be too large or, without `force`, replace work.
 */
export async function writeWebPage(output: string, content: Content, force: boolean): Promise<void> {
  const page = { name: output, text: await pageHtml(await packedEditor(), content) };
  const fault = sizeFault(page.text);
  if (fault)
    throw new InputError('too-large', `${fault} Send the project’s own files instead.`, { file: output });
  const inputs = content.files.map(({ name }) => name);
  const losses = force
    ? []
    : await lossesAt(output, async (old) =>
        (await isUntouchedOutput(old, inputs)) ? [] : lostFrom(old, content),
      );
  if (losses.length > 0) {
    const message = `It was not written, because this would be lost: ${losses.join('; ')}. Give the output another name, or add --force to replace it.`;
    throw new InputError('unwritable', message, { file: output });
  }
  tell(`${output} (${describeBytes(page.text.length)}) includes:`);
  for (const part of describeContent(content)) tell(`  ${part}`);
  await writeTextFiles([page]);
  await rememberOutput(page, inputs);
}
