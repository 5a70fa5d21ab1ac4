import { defineConfig } from 'vitest/config';
import { REFERENCE, SKIPPED } from '../../reference/folder.ts';

if (!REFERENCE) console.warn(`reference.test.ts: ${SKIPPED}`);

export default defineConfig({
  test: {
    include: ['godot/test/*.test.ts'],
    exclude: REFERENCE ? [] : ['godot/test/reference*.test.ts'],
    globalSetup: 'godot/test/testing/godot.ts',
    // Timeouts only catch hangs: no test should fail because its machine is busy.
    testTimeout: 240_000,
    hookTimeout: 240_000,
    expect: { poll: { timeout: 30_000 } },
  },
});
