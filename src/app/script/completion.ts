import { type CompletionContext, type CompletionResult, autocompletion } from '@codemirror/autocomplete';
import type { Extension } from '@codemirror/state';
import type { Language } from '../../model/dialect.ts';
import { currentProject } from '../session/editor.ts';

/** What ends a name that was begun with a quote, unless the rest of the line has that already. */
function closing(before: string, after: string): string {
  if (!before.endsWith('"') || /^[^"/]*"/.test(after)) return '';
  return /\(\s*"$/.test(before) && !/^\s*\)/.test(after) ? '")' : '"';
}

function complete(language: Language, { state, pos, explicit }: CompletionContext): CompletionResult | null {
  const line = state.doc.lineAt(pos);
  const typed = line.text.slice(0, pos - line.from);
  const found = language.suggest(currentProject(), typed);
  if (!found || (found.from === typed.length && !explicit && !/["$@]$/.test(typed))) return null;
  const ending = closing(typed.slice(0, found.from), line.text.slice(typed.length));
  // Typing a word makes it a task of the project, so it must not be suggested to itself.
  const word = typed.slice(found.from);
  const options = found.suggestions
    .filter(({ label, kind }) => kind !== 'task' || label !== word)
    .map(({ label, text = label, kind, description }) => ({
      label,
      apply: text + ending,
      detail: kind === 'builtIn' ? 'built in' : kind,
      info: description,
    }));
  return { from: line.from + found.from, options };
}

/** Enter must end the line as typed, so nothing is chosen until an arrow key or Tab picks it. */
export function completion(language: Language): Extension {
  return autocompletion({
    override: [(context) => complete(language, context)],
    icons: false,
    selectOnOpen: false,
    interactionDelay: 0,
  });
}
