import { expect, test } from 'vitest';
import { LIMITS } from '../../src/model/limits.ts';
import { answerCases } from './testing/godot.ts';

const nested = (levels: number, innermost: object): unknown =>
  levels > 1 ? [nested(levels - 1, innermost)] : innermost;

test.each([[[]], [{}], [[1]]])(
  'a value that ends in %j is sent whole only within the limit of nesting',
  (innermost) => {
    const cases = [0, 1].map((more) => nested(LIMITS.valueNesting + more, innermost));
    expect(answerCases('values', cases).answers).toEqual([
      cases[0],
      expect.stringMatching(/too long to show/),
    ]);
  },
);
