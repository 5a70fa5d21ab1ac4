import { existsSync } from 'node:fs';
import { defineConfig } from 'vitest/config';

const hasReference = existsSync(new URL('../../../shared/reference', import.meta.url));

export default defineConfig({
  test: {
    include: ['godot/test/*.test.ts'],
    exclude: hasReference ? [] : ['godot/test/reference*.test.ts'],
    globalSetup: 'godot/test/testing/godot.ts',
    // Timeouts only catch hangs: no test should fail because its machine is busy.
    testTimeout: 240_000,
    hookTimeout: 240_000,
    expect: { poll: { timeout: 30_000 } },
  },
});
