import { acceptCompletion, currentCompletions, setSelectedCompletion } from '@codemirror/autocomplete';
import { defaultKeymap, indentWithTab } from '@codemirror/commands';
import { searchKeymap } from '@codemirror/search';
import { Annotation, EditorState, type Extension, Prec } from '@codemirror/state';
import {
  EditorView,
  type KeyBinding,
  drawSelection,
  highlightActiveLine,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from '@codemirror/view';
import { redo, undo } from '../session/editor.ts';
import { focusCanvas, isComposing } from '../ui/keys.ts';
import './code.css';

/** Marks a change that came from the document, and so must not be sent back to it. */
export const fromDocument = Annotation.define<true>();

function bind(key: string, run: () => void): KeyBinding {
  return { key, run: () => (run(), true) };
}

function acceptPickedOrFirst(view: EditorView): boolean {
  if (acceptCompletion(view)) return true;
  if (currentCompletions(view.state).length === 0) return false;
  view.dispatch({ effects: setSelectedCompletion(0) });
  return acceptCompletion(view);
}

/** What every text editor in the page has. It keeps no history: undo is the project's. */
export function editorBasics(label: string): Extension {
  return [
    lineNumbers(),
    highlightSpecialChars(),
    highlightActiveLine(),
    drawSelection(),
    EditorState.allowMultipleSelections.of(true),
    // The Enter that confirms an input method's text must not also end the line.
    Prec.highest(
      EditorView.domEventHandlers({ keydown: (event) => event.key === 'Enter' && isComposing(event) }),
    ),
    EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
    keymap.of([
      { key: 'Tab', run: acceptPickedOrFirst },
      bind('Mod-z', undo),
      bind('Mod-Shift-z', redo),
      bind('Mod-y', redo),
      indentWithTab,
      ...searchKeymap,
      ...defaultKeymap.filter(({ key }) => key !== 'Mod-i'),
      // Tab indents, so this is the way out for the keyboard.
      bind('Escape', focusCanvas),
    ]),
  ];
}

/** Changes only the stretch that differs, so that the cursor and the scroll position stay. */
export function showText(view: EditorView, text: string): void {
  const shown = view.state.doc.toString();
  if (shown === text) return;
  const shorter = Math.min(shown.length, text.length);
  let [from, tail] = [0, 0];
  while (from < shorter && shown[from] === text[from]) from++;
  while (tail < shorter - from && shown.at(-1 - tail) === text.at(-1 - tail)) tail++;
  const changes = { from, to: shown.length - tail, insert: text.slice(from, text.length - tail) };
  view.dispatch({
    changes,
    annotations: fromDocument.of(true),
    selection: view.hasFocus ? { anchor: text.length - tail } : undefined,
    scrollIntoView: view.hasFocus,
  });
}
