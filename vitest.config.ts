import { defineConfig } from 'vitest/config';
import { REFERENCE } from './reference/folder.ts';

// Timeouts only catch hangs: no test should fail because its machine is busy.
const patience = { testTimeout: 60_000, hookTimeout: 60_000 };

export default defineConfig({
  test: {
    // The default leaves one core idle, which halves the speed on a machine with two.
    maxWorkers: '100%',
    projects: [
      { test: { name: 'unit', include: ['src/**/*.test.{ts,tsx}'], ...patience } },
      {
        test: {
          name: 'reference',
          include: [`reference/${REFERENCE ? '*' : 'folder'}.test.ts`],
          ...patience,
        },
      },
    ],
  },
});
