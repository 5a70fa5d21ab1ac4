import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

export default defineConfig({
  // Relative addresses, so that the built app works under any URL path.
  base: './',
  plugins: [react()],
  build: { outDir: 'dist/app', license: { fileName: 'licenses.md' }, chunkSizeWarningLimit: 1200 },
});
