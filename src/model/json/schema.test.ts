import { expect, test } from 'vitest';
import * as z from 'zod/mini';
import { notes, projectSchema } from './schema.ts';

test('the published JSON Schema is current (npm run generate writes it)', async () => {
  const schema = z.toJSONSchema(projectSchema, { io: 'input', metadata: notes });
  await expect(`${JSON.stringify(schema, null, 2)}\n`).toMatchFileSnapshot(
    '../../../public/tickwood.schema.json',
  );
});
