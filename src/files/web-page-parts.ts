// The names that the build, the writer of an exported web page and that page itself agree on.

/** Beside the app's `index.html`. */
export const PACKED_EDITOR_FILE = 'packed-editor.json';

// The ids of elements in an exported page. The last two are added as it opens.
export const CONTENT_ID = 'tickwood-content';
export const EDITOR_ID = 'tickwood-editor';
export const SCRIPT_ID = 'tickwood-script';
export const LICENCES_ID = 'tickwood-licences';
