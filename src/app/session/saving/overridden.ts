// The command's options change the document that is shown, but are neither stored nor saved until it is edited.
import { dialectOf } from '../../../dialects/loader.ts';
import type { Document } from '../../../files/document.ts';
import { type Overrides, withOverrides } from '../../../model/overrides.ts';
import { Refusal } from '../../../model/problem.ts';

const origins = new WeakMap<Document, { readonly plain: Document; readonly overrides: Overrides }>();

/** The document that storing and saving see. */
export function withoutOverrides(document: Document): Document {
  return origins.get(document)?.plain ?? document;
}

/** Options that no longer fit, as after their tree was renamed, are left out, and `onRefusal` is told why. */
export function overridden(
  plain: Document,
  overrides: Overrides | undefined,
  onRefusal?: (reason: string) => void,
): Document {
  if (!overrides) return plain;
  try {
    const document = { ...plain, project: withOverrides(plain.project, dialectOf(plain.project), overrides) };
    origins.set(document, { plain, overrides });
    return document;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    onRefusal?.(`The command’s options were not applied. ${error.message}`);
    return plain;
  }
}

/** For a change from outside, which is no edit: `next` takes over any options that `before` has. */
export function overriddenLike(before: Document, next: Document): Document {
  return overridden(next, origins.get(before)?.overrides);
}
