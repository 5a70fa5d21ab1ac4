// Builds the editor a second time, as one compressed script, which every exported web page carries.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import react from '@vitejs/plugin-react';
import { build } from 'vite';
import { EDITOR_ID, LICENCES_ID, PACKED_EDITOR_FILE, SCRIPT_ID } from '../src/files/web-page-parts.ts';

/** Base 85 is 6% shorter than Base64. None of these has a meaning in a script element or a JSON string. */
const DIGITS = '0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ.-:+=^!/*?&_~()[]{}@%$#';

/** @param {Buffer} bytes */
function toBase85(bytes) {
  const words = Buffer.concat([bytes], Math.ceil(bytes.length / 4) * 4);
  const text = Buffer.alloc((words.length / 4) * 5);
  for (let at = 0; at < words.length / 4; at++)
    for (let place = 4, word = words.readUInt32BE(at * 4); place >= 0; place--, word = Math.floor(word / 85))
      text[at * 5 + place] = DIGITS.charCodeAt(word % 85);
  return text.toString();
}

const STYLE_ID = 'tickwood-style';

/** The only script that an exported page has as text. It unpacks the rest. */
const LOADER = `(async () => {
  const add = (tag, fields) => document.head.append(Object.assign(document.createElement(tag), fields));
  const { packed, size } = JSON.parse(document.getElementById('${EDITOR_ID}').textContent);
  const digits = new Uint8Array(128);
  [...'${DIGITS}'].forEach((letter, digit) => (digits[letter.charCodeAt(0)] = digit));
  const words = new DataView(new ArrayBuffer((packed.length / 5) * 4));
  for (let at = 0, word = 0; at < packed.length; at++) {
    word = (at % 5 ? word * 85 : 0) + digits[packed.charCodeAt(at)];
    if (at % 5 === 4) words.setUint32(((at - 4) / 5) * 4, word);
  }
  const bytes = new Blob([words.buffer]).slice(0, size).stream();
  const text = await new Response(bytes.pipeThrough(new DecompressionStream('gzip'))).text();
  const [icon, style, licences, ...script] = text.split('\\0');
  add('link', { rel: 'icon', href: 'data:image/svg+xml,' + encodeURIComponent(icon) });
  add('style', { id: '${STYLE_ID}', textContent: style });
  add('script', { type: 'text/plain', id: '${LICENCES_ID}', textContent: licences });
  add('script', { id: '${SCRIPT_ID}', textContent: script.join('\\0') });
})().catch((error) => {
  document.querySelector('#root p').textContent = 'This file is damaged, or this browser is too old for it. ' + error;
});`;

/** @param {string} script */
const sourceOf = (script) => `'sha256-${createHash('sha256').update(script).digest('base64')}'`;

/**
 * No network, and only the two scripts. The worker is the editor's script again.
 * @param {string} script
 */
const policyFor = (script) =>
  [
    "default-src 'none'",
    `script-src ${sourceOf(LOADER)} ${sourceOf(script)} 'wasm-unsafe-eval'`,
    "style-src 'unsafe-inline'",
    'img-src data: blob:',
    'font-src data:',
    'connect-src data:',
    'worker-src blob:',
    "base-uri 'none'",
    "form-action 'none'",
  ].join('; ');

/**
 * QuickJS is handed its WebAssembly, so its own reference to that would only add a second copy.
 * @type {import('vite').Plugin}
 */
const oneInterpreter = {
  name: 'one-interpreter',
  enforce: 'pre',
  transform: {
    filter: { id: /emscripten-module\.browser/ },
    handler: (code) => code.replaceAll('import.meta.url', '"about:blank"'),
  },
};

/**
 * Exported pictures embed the font, which the stylesheet holds already.
 * @type {import('vite').Plugin}
 */
const oneFont = {
  name: 'one-font',
  enforce: 'pre',
  load: {
    filter: { id: /\.woff2\?inline$/ },
    handler: () =>
      `export default document.getElementById('${STYLE_ID}').textContent.match('data:font/woff2;base64,[\\\\w+/=]+')[0];`,
  },
};

/** @returns {Promise<string>} */
async function packEditor() {
  const { output } = /** @type {import('vite').Rolldown.RolldownOutput} */ (
    await build({
      configFile: false,
      mode: 'sent',
      logLevel: 'warn',
      publicDir: false,
      plugins: [react(), oneInterpreter, oneFont],
      resolve: { alias: { './start-worker.ts': './start-sent-worker.ts' } },
      build: {
        write: false,
        assetsInlineLimit: Infinity,
        cssCodeSplit: false,
        modulePreload: false,
        reportCompressedSize: false,
        chunkSizeWarningLimit: Infinity,
        license: { fileName: 'licenses.md' },
        rolldownOptions: {
          input: 'src/app/shell/sent-main.ts',
          checks: { moduleLevelDirective: false, emptyImportMeta: false },
          output: { format: 'iife', codeSplitting: false },
        },
      },
    })
  );
  /** @param {string} ending */
  const textOf = (ending) => {
    const file = output.find(({ fileName }) => fileName.endsWith(ending));
    return file.type === 'chunk' ? file.code : Buffer.from(file.source).toString();
  };
  const script = textOf('.js');
  const licences = `# Tickwood\n\n${readFileSync('LICENSE', 'utf8')}\n${textOf('licenses.md')}`;
  const parts = [readFileSync('public/icon.svg', 'utf8'), textOf('.css'), licences, script];
  const packed = await promisify(gzip)(parts.join('\0'), { level: 9, memLevel: 9 });
  return JSON.stringify({
    policy: policyFor(script),
    loader: LOADER,
    packed: toBase85(packed),
    size: packed.length,
  });
}

/**
 * Adds the packed editor to the app's files. The two builds run side by side.
 * @returns {import('vite').Plugin}
 */
export function packedEditor() {
  /** @type {Promise<string>} */
  let packing;
  return {
    name: 'packed-editor',
    apply: 'build',
    buildStart() {
      packing = packEditor();
      // A mistake in the source fails both builds, and is reported by the app's own.
      packing.catch(() => undefined);
    },
    async generateBundle() {
      this.emitFile({ type: 'asset', fileName: PACKED_EDITOR_FILE, source: await packing });
    },
  };
}
