import { CompletionContext } from '@codemirror/autocomplete';
import { javascriptLanguage } from '@codemirror/lang-javascript';
import { EditorState } from '@codemirror/state';
import { expect, test } from 'vitest';
import { completeTaskCode } from './task-completion.ts';

test.each([
  ['co|function tick() {}', 0],
  ['task.bl|board', 5],
  ['task.|', 5],
])('a completion in %s starts where the word does', (marked, from) => {
  const state = EditorState.create({ doc: marked.replace('|', ''), extensions: javascriptLanguage });
  const context = new CompletionContext(state, marked.indexOf('|'), false);
  expect(completeTaskCode(context, () => ({ keys: [], places: [] }))?.from).toBe(from);
});
