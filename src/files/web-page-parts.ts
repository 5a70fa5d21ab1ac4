// The names that the build, the writer of an exported web page and that page itself agree on.

/** Beside the app's `index.html`. */
export const PACKED_EDITOR_FILE = 'packed-editor.json';

// The ids of elements in an exported page. The last two are added as it opens.
export const CONTENT_ID = 'tickwood-content';
export const EDITOR_ID = 'tickwood-editor';
export const SCRIPT_ID = 'tickwood-script';
export const LICENCES_ID = 'tickwood-licences';

/** The packed content of a page that Tickwood wrote, or undefined for any other text. */
export function packedContentOf(html: string): string | undefined {
  if (!/^\s*<!doctype html>/i.test(html)) return undefined;
  return new RegExp(`<script type="text/plain" id="${CONTENT_ID}">([^<]*)`).exec(html)?.[1];
}
