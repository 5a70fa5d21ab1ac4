import { InputError, type Place } from '../problem.ts';

export const JSON_FORMAT = 'tickwood';
/** The latest. A file is marked with the lowest that holds it. */
export const JSON_VERSION = 2;
export const JSON_EXTENSION = '.tickwood.json';

export function isRecord(value: unknown): value is Readonly<Record<string, unknown>> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Refuses JSON that is not a Tickwood project of a version and dialect that can be read, and gives its dialect. */
export function checkHeader(
  json: unknown,
  dialects: readonly string[],
  placeOf: (key: string) => Place,
): string {
  if (!isRecord(json) || json.format !== JSON_FORMAT) {
    const message = `This JSON is not a Tickwood project: it has no "format": "${JSON_FORMAT}".`;
    throw new InputError('unknown-format', message, placeOf('format'));
  }
  const { version, dialect = dialects[0] } = json;
  if (typeof version === 'number' && version > JSON_VERSION) {
    const message = `The file has version ${version}, and this Tickwood reads up to version ${JSON_VERSION}. Open it with a newer Tickwood.`;
    throw new InputError('too-new', message, placeOf('version'));
  }
  if (version !== 1 && version !== JSON_VERSION) {
    const message = `The version is ${version === undefined ? 'missing' : 'not valid'}: write "version": 1.`;
    throw new InputError('malformed', message, placeOf('version'));
  }
  if (typeof dialect !== 'string' || !dialects.includes(dialect)) {
    const message = `The dialect ${JSON.stringify(dialect)} is not supported: it must be ${quotedChoices(dialects)}.`;
    throw new InputError('unknown-dialect', message, placeOf('dialect'));
  }
  return dialect;
}

export function quotedChoices(choices: readonly unknown[]): string {
  const quoted = choices.map((choice) => JSON.stringify(choice));
  return new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(quoted);
}

/** Why the value is not an `Argument`. */
export function describeBadArgument(value: unknown): string {
  if (typeof value !== 'number') {
    return 'An argument is text, true, false, {"int": 3}, {"float": 0.5}, {"enum": "Type.Member"} or {"key": "name"}.';
  }
  const asInt = Number.isInteger(value) ? `{"int": ${value}} or ` : '';
  return `A number needs its type: write ${asInt}{"float": ${value}}.`;
}
