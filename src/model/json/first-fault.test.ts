import { expect, test } from 'vitest';
import * as z from 'zod/mini';
import { untilFirstFault } from './first-fault.ts';

const schema = untilFirstFault(z.object({ list: z._default(z.array(z.int()), []) }));

test('gives the parsed value', () => expect(schema.parse({ other: 1 })).toEqual({ list: [] }));

test.each(['text', 0.5])('reports only the first %j, with its path', (fault) => {
  const { error } = schema.safeParse({ list: [1, fault, fault, fault] });
  expect(error!.issues.map(({ path }) => path)).toEqual([['list', 1]]);
});
