import react from '@vitejs/plugin-react';
import { type InlineConfig, type PreviewServer, build, preview } from 'vite';

export const EDITOR: InlineConfig = { configFile: 'vite.config.ts' };
export const PLAIN_FLOW: InlineConfig = { configFile: false, root: 'bench/page/plain', plugins: [react()] };

/** Makes a production build in the folder, and serves it on a free port. */
export async function serve(site: InlineConfig, outDir: string): Promise<PreviewServer> {
  const config: InlineConfig = {
    ...site,
    logLevel: 'error',
    build: { outDir },
    preview: { host: '127.0.0.1', port: 0 },
  };
  await build(config);
  return preview(config);
}

export function addressOf(server: PreviewServer): string {
  return server.resolvedUrls!.local[0]!;
}
