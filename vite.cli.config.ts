import { defineConfig } from 'vite';

export default defineConfig({
  publicDir: false,
  ssr: {
    noExternal: true,
    // It is native code, which only those who watch a robot install.
    external: ['zeromq'],
    // The "main" of jsonc-parser loads its parts in a way that a bundler cannot follow.
    resolve: { mainFields: ['module', 'main'] },
  },
  build: {
    ssr: 'src/cli/tickwood.ts',
    outDir: 'dist/cli',
    target: 'node20',
    license: { fileName: 'licenses.md' },
  },
});
