import * as z from 'zod/mini';

/**
 * The schema, stopping at its first fault, since listing a million faults takes seconds.
 * Only `z.validate` stops early, and it returns just a boolean, so the faults and the value are caught inside it.
 */
export function untilFirstFault<Shape>(schema: z.ZodMiniType<Shape>): z.ZodMiniType<Shape> {
  let current: z.core.ParsePayload | undefined;
  const caught = z.catch(schema as z.ZodMiniType, ({ issues }: z.core.ParsePayload) => {
    for (const issue of issues) current!.issues.push(issue);
  });
  const watched = z.pipe(
    caught,
    z.transform((value) => (current!.value = value)),
  );
  return z.custom<Shape>().check((payload) => {
    current = payload;
    z.validate(watched, payload.value);
    current = undefined;
  });
}
