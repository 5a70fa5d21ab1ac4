// Opens files that other files name, as with <include>. An untrusted file must not be able to open arbitrary paths.
import { realpath, stat } from 'node:fs/promises';
import { dirname, join, win32 } from 'node:path';
import { loadDialects } from '../dialects/loader.ts';
import { recognise } from '../files/recognise.ts';
import type { FileFormat, NamedFile } from '../model/dialect.ts';
import { LIMITS } from '../model/limits.ts';
import { hasExtension } from '../model/manifest.ts';
import { InputError } from '../model/problem.ts';
import type { TextFile } from '../model/text-file.ts';
import { readTextFile } from './files.ts';

export interface Unopened extends NamedFile {
  /** The file that names it. */
  readonly file: string;
  readonly reason: string;
}

export function realPathOf(path: string): Promise<string> {
  return realpath(path).catch(() => path);
}

/** The file, or why it is passed over. */
async function readNamed(path: string, format: FileFormat): Promise<TextFile | string> {
  if (!(await stat(path).catch(() => undefined))?.isFile()) return 'there is no such file';
  const file = hasExtension(await realPathOf(path), format) ? await readTextFile(path) : undefined;
  const isOfFormat = file?.text.trim() && format.claim(file) === 'sure';
  return file && isOfFormat ? file : `it is not a ${format.title} file`;
}

/** All that the files name by a relative path, directly or not, each once. Throws an `InputError`. */
export async function readNamedFiles(
  given: readonly TextFile[],
): Promise<{ named: TextFile[]; unopened: Unopened[] }> {
  const files = [...given];
  const seen = new Set(await Promise.all(given.map(({ name }) => realPathOf(name))));
  const unopened: Unopened[] = [];
  let [count, size] = [0, 0];
  for (const file of files) {
    const format = recognise(file, await loadDialects())?.format;
    for (const { path, line } of format?.namedFiles?.(file) ?? []) {
      const target = join(dirname(file.name), path.replaceAll('\\', '/'));
      const real = await realPathOf(target);
      if (++count > LIMITS.namedFiles) {
        const message = `The files name others more often than the limit of ${LIMITS.namedFiles} times.`;
        throw new InputError('too-large', message, { file: file.name, line });
      }
      if (seen.has(real)) continue;
      seen.add(real);
      const found = win32.isAbsolute(path)
        ? 'only relative paths are followed'
        : await readNamed(target, format!);
      if (typeof found === 'string') unopened.push({ file: file.name, path, line, reason: found });
      else files.push(found);
      if (typeof found !== 'string' && (size += found.text.length) > LIMITS.fileBytes) {
        const message = `Together, the files that are named pass the limit of ${LIMITS.fileBytes / 2 ** 20} MB.`;
        throw new InputError('too-large', message, { file: file.name, line });
      }
    }
  }
  return { named: files.slice(given.length), unopened };
}
