// Which format a file is in. It needs only manifests, so it can run before any dialect is loaded.
import { JSON_FORMAT } from '../model/json/header.ts';
import { looksLikeJson } from '../model/json/read.ts';
import { type Claim, type FileKind, hasExtension } from '../model/manifest.ts';
import type { TextFile } from '../model/text-file.ts';

/** A manifest, or a dialect that is loaded. */
interface HasFormats {
  readonly formats: readonly FileKind[];
}

export type Recognised<Owner extends HasFormats> =
  | { readonly id: string; readonly dialect: Owner; readonly format: Owner['formats'][number] }
  | { readonly id: typeof JSON_FORMAT; readonly format?: undefined };

const STRENGTH: Record<Claim, number> = { no: 0, maybe: 1, sure: 2 };

function claimJson({ name, text }: TextFile): Claim {
  if (looksLikeJson(text) && /"format"\s*:\s*"tickwood"/i.test(text)) return 'sure';
  if (!/\.json$/i.test(name)) return 'no';
  return text.trim() === '' || looksLikeJson(text) ? 'sure' : 'maybe';
}

/** The strongest claim wins. Between equals it is the one with the stronger claim on the name alone, then the first. */
export function recognise<Owner extends HasFormats>(
  file: TextFile,
  dialects: readonly Owner[],
): Recognised<Owner> | undefined {
  const candidates: Recognised<Owner>[] = [
    { id: JSON_FORMAT },
    ...dialects.flatMap((dialect) => dialect.formats.map((format) => ({ id: format.id, dialect, format }))),
  ];
  const strength = ({ format }: Recognised<Owner>, text: string): number =>
    STRENGTH[(format?.claim ?? claimJson)({ name: file.name, text })];
  return candidates
    .map((found) => ({ found, whole: strength(found, file.text), byName: strength(found, '') }))
    .filter(({ whole }) => whole > 0)
    .toSorted((first, second) => second.whole - first.whole || second.byName - first.byName)[0]?.found;
}

/** A support file holds no trees but describes their nodes. A format knows one by its name alone. */
export function isSupportFile(name: string, format: FileKind): boolean {
  return !hasExtension(name, format) && format.claim({ name, text: '' }) === 'sure';
}

/** The first file names a project and its companion, so support files go last. */
export function supportLast(files: readonly TextFile[], dialects: readonly HasFormats[]): TextFile[] {
  const formats = dialects.flatMap((dialect) => dialect.formats);
  const rank = ({ name }: TextFile): number => Number(formats.some((format) => isSupportFile(name, format)));
  return files.toSorted((first, second) => rank(first) - rank(second));
}
