import { createHash } from 'node:crypto';
import { readFileSync, readdirSync } from 'node:fs';
import react from '@vitejs/plugin-react';
import { type Plugin, defineConfig } from 'vite';
import { packedEditor } from './scripts/packed-editor.js';
import { PACKED_EDITOR_FILE } from './src/files/web-page-parts.ts';

// Only the page's own files, and no script that is not one of them. The text editor writes style elements.
const POLICY = [
  "default-src 'none'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data: blob:",
  "font-src 'self' data:",
  "connect-src 'self'",
  "worker-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

const contentSecurityPolicy: Plugin = {
  name: 'content-security-policy',
  apply: 'build',
  transformIndexHtml: (html) =>
    html.replace('<title>', `<meta http-equiv="Content-Security-Policy" content="${POLICY}" />\n    <title>`),
};

const serviceWorker: Plugin = {
  name: 'service-worker',
  apply: 'build',
  // By then the bundle has its page, and has lost the scripts that held only styles.
  enforce: 'post',
  generateBundle(_, bundle) {
    const plain = ['icon.svg', ...readdirSync('public/examples').map((name) => `examples/${name}`)];
    const files = [
      './',
      PACKED_EDITOR_FILE,
      ...plain,
      ...Object.keys(bundle).filter((name) => name.startsWith('assets/')),
    ];
    const hash = createHash('sha256').update(JSON.stringify([files, bundle['index.html']]));
    for (const name of plain) hash.update(readFileSync(`public/${name}`));
    const build = JSON.stringify({ version: hash.digest('hex').slice(0, 12), files });
    const source = `const BUILD = ${build};\n${readFileSync('scripts/service-worker.js', 'utf8')}`;
    this.emitFile({ type: 'asset', fileName: 'service-worker.js', source });
  },
};

export default defineConfig({
  // Relative addresses, so that the built app works under any URL path.
  base: './',
  plugins: [react(), contentSecurityPolicy, packedEditor(), serviceWorker],
  // The explorer's worker fetches only the dialect that it needs.
  worker: { format: 'es' },
  build: {
    outDir: 'dist/app',
    license: { fileName: 'licenses.md' },
    modulePreload: { polyfill: false },
    chunkSizeWarningLimit: 1400,
    // React Flow's compiler runtime has a directive that means nothing once it is bundled.
    rolldownOptions: { checks: { moduleLevelDirective: false }, output: { topLevelVar: false } },
  },
});
