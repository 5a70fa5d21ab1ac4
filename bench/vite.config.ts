import { defineConfig } from 'vite';

// Bundled as the page is, since a module runner would slow every call between modules.
// `tickwood` is left for Node to find, so it is the built library that runs.
export default defineConfig({
  publicDir: false,
  build: {
    ssr: true,
    outDir: 'bench/dist',
    target: 'es2023',
    rolldownOptions: {
      input: {
        run: 'bench/run.ts',
        worker: 'bench/ticks/worker.ts',
        'live-worker': 'bench/live/worker.ts',
        'node-worker': 'bench/nodes/worker.ts',
      },
      external: ['tickwood', 'tickwood/live'],
      output: { chunkFileNames: '[name]-[hash].js', topLevelVar: false },
    },
  },
});
