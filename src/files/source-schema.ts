// How a `Source` is checked when it comes back from the browser's storage.
import * as z from 'zod/mini';
import type { Header } from '../model/header.ts';
import { projectSchema } from '../model/json/schema.ts';
import type { Id } from '../model/project.ts';
import type { Source } from './document.ts';
import { textFileSchema } from './file-list.ts';

export const idSchema = z.custom<Id>((value) => typeof value === 'string');

const headerShape = z.pick(projectSchema, { entry: true, settings: true, tasks: true, blackboard: true });
const headerSchema = z.optional(z.custom<Header>((value) => headerShape.safeParse(value).success));

const warningSchema = z.object({
  code: z.string(),
  message: z.string(),
  subject: z.optional(z.string()),
  value: z.optional(z.unknown()),
});

export const sourceSchema = z.object({
  ...textFileSchema.shape,
  format: z.string(),
  ids: z.readonly(z.array(idSchema)),
  header: headerSchema,
  memo: z.optional(z.string()),
  projectHeader: headerSchema,
  draft: z.optional(z.string()),
  scratch: z.optional(z.literal(true)),
  untouched: z.optional(z.string()),
  warnings: z.optional(z.readonly(z.array(warningSchema))),
} satisfies Record<keyof Source, unknown>);
