import { insertNewlineKeepIndent } from '@codemirror/commands';
import { indentUnit } from '@codemirror/language';
import { setDiagnostics } from '@codemirror/lint';
import { EditorState } from '@codemirror/state';
import { EditorView, type ViewUpdate, keymap } from '@codemirror/view';
import { type Script, withScriptText } from '../../files/scripts.ts';
import { editorBasics, fromDocument, showText } from '../code/basics.ts';
import { attempt, editDocument, editorStore, openTree } from '../session/editor.ts';
import { goToNode, revealNode } from '../session/navigation.ts';
import { breakpointsStore } from '../session/run/breakpoints.ts';
import { currentNodeId, watchStore } from '../session/run/marks.ts';
import { currentScripts } from '../session/scripts.ts';
import { typingGesture } from '../session/typing.ts';
import { completion } from './completion.ts';
import { diagnosticsOf, highlighting, liveMarks } from './decorations.ts';
import { type Word, isNode, rawTextOf, wordAt, wordsById } from './script-words.ts';

/** Edits the script of that name in the element, in step with the document. Returns a function that ends it. */
export function mountScriptEditor(parent: HTMLElement, name: string): () => void {
  let script = currentScripts().find(({ source }) => source.name === name)!;
  let isTyping = false;
  let revealed: unknown;
  let checking: ReturnType<typeof setTimeout> | undefined;

  function latest(): Script {
    return (script = currentScripts().find(({ source }) => source.name === name) ?? script);
  }

  function wordAtCursor({ doc, selection: { main } }: EditorState): Word | undefined {
    return wordAt(script, doc.lineAt(main.head).number, main.head);
  }

  function onTyping({ changes, state }: ViewUpdate): void {
    const edits: { from: number; to: number; insert: string }[] = [];
    changes.iterChanges((from, to, _, __, inserted) => edits.push({ from, to, insert: inserted.toString() }));
    const text = rawTextOf(script).edited(edits);
    attempt(() =>
      editDocument((document) => withScriptText(document, script, text), { gesture: typingGesture() }),
    );
    latest();
    const word = wordAtCursor(state);
    if (!word || !isNode(word) || word.tree !== editorStore.getState().view.tree) return;
    editDocument((document) => document, { select: [word.id] });
    revealNode(word.id);
  }

  function onCursorMove({ state }: ViewUpdate): void {
    const word = wordAtCursor(state);
    if (word && isNode(word)) goToNode(word.id);
    else if (word) openTree(word.tree);
  }

  function onUpdate(update: ViewUpdate): void {
    if (
      !(update.docChanged || update.selectionSet) ||
      update.transactions.some((sent) => sent.annotation(fromDocument))
    )
      return;
    isTyping = true;
    if (update.docChanged) onTyping(update);
    else onCursorMove(update);
    isTyping = false;
    if (update.docChanged) showDocument();
  }

  const { language } = script.format;
  const view = new EditorView({
    parent,
    doc: rawTextOf(script).shown,
    extensions: [
      liveMarks(() => script),
      keymap.of([{ key: 'Enter', run: insertNewlineKeepIndent }]),
      editorBasics('Script'),
      EditorState.tabSize.of(2),
      indentUnit.of(/^(?: {2})+(?=\S)/m.exec(script.text)?.[0] ?? '\t'),
      EditorState.languageData.of(() => [{ commentTokens: { line: language.lineComment } }]),
      highlighting(language),
      completion(language),
      EditorView.updateListener.of(onUpdate),
    ],
  });

  function showDocument(): void {
    showText(view, rawTextOf(latest()).shown);
    // Checking a long script takes a while, so the text is shown first.
    clearTimeout(checking);
    checking = setTimeout(() => view.dispatch(setDiagnostics(view.state, diagnosticsOf(script, view.state))));
  }

  function scrollTo(word: Word | undefined, moveCursor: boolean): void {
    if (!word) return;
    const effects = EditorView.scrollIntoView(word.from, { y: 'nearest', yMargin: 60, xMargin: 80 });
    view.dispatch({
      effects,
      selection: moveCursor ? { anchor: word.to } : undefined,
      annotations: fromDocument.of(true),
    });
  }

  function showSelection(): void {
    const { selection, view: shown } = editorStore.getState();
    scrollTo(wordsById(script).get(selection.at(-1) ?? shown.tree), !view.hasFocus);
  }

  const redraw = (): void => view.dispatch({});
  const stops = [
    editorStore.subscribe((state, before) => {
      if (isTyping) return queueMicrotask(redraw);
      if (state.document !== before.document) showDocument();
      if (state.selection !== before.selection) redraw();
      if (
        !view.hasFocus &&
        (state.selection.at(-1) !== before.selection.at(-1) || state.view !== before.view)
      )
        showSelection();
    }),
    watchStore.subscribe(() => {
      if (isTyping) return;
      const current = currentNodeId();
      if (current && current !== revealed) scrollTo(wordsById(script).get(current), false);
      revealed = current;
      redraw();
    }),
    breakpointsStore.subscribe(redraw),
  ];
  showDocument();
  if (script.error) {
    const { from } = view.state.doc.line(Math.min(script.error.place.line ?? 1, view.state.doc.lines));
    view.dispatch({ effects: EditorView.scrollIntoView(from, { y: 'center' }) });
  } else showSelection();
  return () => {
    for (const stop of stops) stop();
    clearTimeout(checking);
    view.destroy();
  };
}
