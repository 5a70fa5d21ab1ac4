import { defineConfig } from 'vite';

// One build, so that the entries share one copy of the engine. It is a server build for the sake of
// `ws`, which only live-node imports.
export default defineConfig({
  publicDir: false,
  ssr: { noExternal: true },
  build: {
    ssr: true,
    outDir: 'dist/lib',
    target: 'es2023',
    license: { fileName: 'licenses.md' },
    rolldownOptions: {
      input: {
        index: 'src/index.ts',
        'live-browser': 'src/library/live/browser.ts',
        'live-node': 'src/library/live/node.ts',
      },
      // A constant that stays `const` is folded into the code that a tick runs.
      output: { chunkFileNames: 'shared-[hash].js', topLevelVar: false },
    },
  },
});
