import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { REFERENCE, SKIPPED } from './folder.ts';

if (!REFERENCE) console.warn(SKIPPED);

test.runIf(REFERENCE)('TICKWOOD_REFERENCE names a folder', () => expect(existsSync(REFERENCE!)).toBe(true));
