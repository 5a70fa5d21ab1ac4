// One HTML file that holds the editor and a project. docs/sharing.md describes it.
import * as z from 'zod/mini';
import { InputError } from '../model/problem.ts';
import type { TextFile } from '../model/text-file.ts';
import { textFileSchema } from './file-list.ts';
import { withoutSendersFolders } from './sent-names.ts';
import { idSchema } from './source-schema.ts';
import { CONTENT_ID, EDITOR_ID } from './web-page-parts.ts';

export const WEB_PAGE_BYTES = 3_000_000;
/** Far more than any project within the limits, so that a damaged page cannot fill the memory. */
const MOST_UNPACKED_BYTES = 128 * 2 ** 20;

const filesSchema = z.readonly(z.array(textFileSchema));
const assignmentsSchema = z.optional(z.readonly(z.array(z.object({ name: z.string(), value: z.string() }))));

const contentSchema = z.object({
  version: z.literal(1),
  files: filesSchema,
  /** The older version that the page opens in comparison with. `run` is the version whose differing run was open. */
  base: z.optional(
    z.object({ title: z.string(), files: filesSchema, run: z.optional(z.enum(['before', 'after'])) }),
  ),
  overrides: z.optional(
    z.object({ tree: z.optional(z.string()), set: assignmentsSchema, setting: assignmentsSchema }),
  ),
  /** Each id that reading the files gives, with the one that `place` and `run` know it by. */
  ids: z.optional(z.array(z.tuple([idSchema, idSchema]))),
  /** The breakpoints and the view, as the browser stores them. */
  place: z.optional(z.unknown()),
  /** The size of the canvas that `place` was seen on. */
  canvas: z.optional(z.object({ width: z.number().check(z.gte(1)), height: z.number().check(z.gte(1)) })),
  run: z.optional(
    z.object({
      /** A recording file, in Base64. */
      recording: z.string(),
      cursor: z.object({ tick: z.int(), count: z.int() }),
      stride: z.enum(['tick', 'node', 'branch']),
      agent: z.optional(z.string()),
      isStopped: z.boolean(),
      seed: z.int(),
    }),
  ),
});

export type PageContent = Omit<z.infer<typeof contentSchema>, 'version'>;

/** The editor as the build packs it: see `scripts/packed-editor.js`. */
export interface PackedEditor {
  readonly policy: string;
  /** The script that unpacks the other fields. */
  readonly loader: string;
}

export async function toBase64(blob: Blob): Promise<string> {
  const bytes = new Uint8Array(await blob.arrayBuffer());
  const parts: string[] = [];
  for (let at = 0; at < bytes.length; at += 0x4000)
    parts.push(String.fromCharCode(...bytes.subarray(at, at + 0x4000)));
  return btoa(parts.join(''));
}

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
}

export function describeBytes(bytes: number): string {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(Math.ceil(bytes / 1e4) / 100).toFixed(2)} MB`;
}

/** The content as a page holds it, with no name that tells where its files were. */
export function asSent(content: PageContent): PageContent {
  const { files, base } = content;
  return {
    ...content,
    files: withoutSendersFolders(files),
    base: base && {
      ...base,
      // A title may be a path, or a revision and a path.
      title: base.title.replaceAll(/(?<=^|[\s:])(?:[A-Za-z]:|\.\.|~)?[\\/].*[\\/]/g, ''),
      files: withoutSendersFolders(base.files),
    },
  };
}

/**
 * The page, whatever its size. It is ASCII, so its length is its size. All that comes from users is in Base64,
 * where nothing can be read as markup.
 */
export async function pageHtml(editor: PackedEditor, content: PageContent): Promise<string> {
  const json = new Blob([JSON.stringify({ version: 1, ...asSent(content) })]);
  const packed = await new Response(json.stream().pipeThrough(new CompressionStream('gzip'))).blob();
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${editor.policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Tickwood</title>
</head>
<body>
<div id="root"><p style="font: 16px system-ui; margin: 2em">Opening Tickwood&hellip; If this message stays, save the file and open it in a web browser with JavaScript on.</p></div>
<script type="text/plain" id="${CONTENT_ID}">${await toBase64(packed)}</script>
<script type="application/json" id="${EDITOR_ID}">${JSON.stringify(editor).replaceAll('<', '\\u003c')}</script>
<script>${editor.loader}</script>
</body>
</html>
`;
}

/** What to tell the user of a page that is over the limit. */
export function sizeFault(html: string): string | undefined {
  if (html.length <= WEB_PAGE_BYTES) return undefined;
  return `The page would be ${describeBytes(html.length)}, and the limit is ${WEB_PAGE_BYTES / 1e6} MB.`;
}

async function unpack(packed: string): Promise<unknown> {
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      if ((size += chunk.length) > MOST_UNPACKED_BYTES) throw new RangeError('Too large');
      stream.enqueue(chunk);
    },
  });
  const bytes = new Blob([fromBase64(packed)]).stream().pipeThrough(new DecompressionStream('gzip'));
  return new Response(bytes.pipeThrough(limit)).json();
}

/** Throws an `InputError`. */
export async function readPageContent({ name, text: packed }: TextFile): Promise<PageContent> {
  const json = await unpack(packed).catch(() => undefined);
  const { data } = contentSchema.safeParse(json);
  if (data) return data;
  const message = z.object({ version: z.number().check(z.gt(1)) }).safeParse(json).success
    ? 'This web page is from a newer Tickwood. Open it in a browser, and save its files from there.'
    : 'The project in this web page is damaged. Ask for the file again.';
  throw new InputError('unreadable', message, { file: name });
}
