import fc from 'fast-check';
import { expect, test } from 'vitest';
import { pngSize } from './png.ts';

test('a small picture has two pixels to each of its own', () => {
  expect(pngSize({ width: 600, height: 250 })).toEqual({ width: 1200, height: 500, scale: 2 });
});

test('a picture of any size gives a PNG that browsers can draw', () => {
  const length = fc.oneof(fc.integer({ min: 1, max: 20_000 }), fc.integer({ min: 1, max: 20_000_000 }));
  fc.assert(
    fc.property(fc.record({ width: length, height: length }), (picture) => {
      const { width, height } = pngSize(picture);
      expect(Math.min(width, height)).toBeGreaterThanOrEqual(1);
      expect(Math.max(width, height)).toBeLessThanOrEqual(16_384);
      expect(width * height).toBeLessThanOrEqual(4096 * 4096);
    }),
    { seed: 1 },
  );
});
