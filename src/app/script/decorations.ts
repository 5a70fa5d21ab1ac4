import type { Diagnostic } from '@codemirror/lint';
import { type EditorState, type Extension, RangeSet, type Text } from '@codemirror/state';
import { Decoration, type DecorationSet, EditorView, GutterMarker, gutter } from '@codemirror/view';
import { instanceKey } from '../../engine/outline.ts';
import type { Script } from '../../files/scripts.ts';
import type { Language } from '../../model/dialect.ts';
import { memoByIdentity } from '../../model/memo.ts';
import type { Problem } from '../../model/problem.ts';
import type { Id } from '../../model/project.ts';
import { currentProject, editorStore } from '../session/editor.ts';
import { problemsOf } from '../session/problems.ts';
import { breakpointsStore, toggleBreakpoints } from '../session/run/breakpoints.ts';
import { MarkFlag, type Watch, markOf, statusNameOf, watchOfTree } from '../session/run/marks.ts';
import { selectionSet } from '../session/selection.ts';
import { type Word, isNode, rawTextOf, wordsById, wordsOf } from './script-words.ts';

/** Marks only what is on screen, since a long script has tens of thousands of tokens. */
export function highlighting(language: Language): Extension {
  const tokensOf = memoByIdentity((doc: Text) => [...language.highlight(doc.toString())]);
  return EditorView.decorations.of(({ state, viewport }) =>
    Decoration.set(
      tokensOf(state.doc)
        .filter(({ from, to }) => to > viewport.from && from < viewport.to)
        .map(({ from, to, kind }) => Decoration.mark({ class: `tok-${kind}` }).range(from, to)),
    ),
  );
}

/** The script's words that are on screen, or none while the editor is ahead of the document. */
function visibleWords(view: EditorView, script: Script): Word[] {
  if (rawTextOf(script).shown.length !== view.state.doc.length) return [];
  return wordsOf(script).filter(
    (word) => isNode(word) && word.to > view.viewport.from && word.from < view.viewport.to,
  );
}

function statusMarks(view: EditorView, script: Script): DecorationSet {
  const selected = selectionSet(editorStore.getState().selection);
  const watches = new Map<Id, Watch | undefined>();
  const marks = visibleWords(view, script).flatMap(({ id, tree, from, to }) => {
    if (!watches.has(tree)) watches.set(tree, watchOfTree(tree));
    const mark = markOf(watches.get(tree), instanceKey(undefined, id));
    if (!watches.get(tree) && !selected.has(id)) return [];
    const classes = [
      watches.get(tree) && `word ${statusNameOf(mark)}`,
      mark & MarkFlag.Carried && 'earlier',
      mark & MarkFlag.Halted && 'halted',
      mark & MarkFlag.Current && 'current',
      selected.has(id) && 'selected-word',
    ];
    return [Decoration.mark({ class: classes.filter(Boolean).join(' ') }).range(from, to)];
  });
  return Decoration.set(marks);
}

class BreakpointDot extends GutterMarker {
  override elementClass = 'has-breakpoint';
}

const DOT = new BreakpointDot();

/** Status colours, the selection and the breakpoint gutter. They are read afresh on every update of the view. */
export function liveMarks(current: () => Script): Extension {
  const hasBreakpoint = ({ id }: Word): boolean =>
    breakpointsStore.getState().breakpoints.some(({ node }) => node === id);
  return [
    EditorView.outerDecorations.of((view) => statusMarks(view, current())),
    gutter({
      class: 'breakpoint-gutter',
      renderEmptyElements: true,
      markers(view) {
        const starts = visibleWords(view, current())
          .filter(hasBreakpoint)
          .map(({ from }) => view.state.doc.lineAt(from).from);
        return RangeSet.of([...new Set(starts)].map((start) => DOT.range(start)));
      },
      domEventHandlers: {
        mousedown(view, line) {
          const onLine = visibleWords(view, current()).filter(
            ({ from }) => from >= line.from && from <= line.to,
          );
          const set = onLine.filter(hasBreakpoint);
          toggleBreakpoints((set.length > 0 ? set : onLine.slice(0, 1)).map(({ id }) => id));
          return true;
        },
      },
    }),
  ];
}

/** What the file's own engine could not read. That is no error here, so it is shown as a warning. */
const unportable = memoByIdentity(({ source, format }: Script): Problem[] =>
  source.scratch
    ? []
    : format
        .portability(currentProject())
        .flatMap((problem) =>
          problem.code === 'not-portable' && problem.node ? [{ ...problem, severity: 'warning' }] : [],
        ),
);

export function diagnosticsOf(script: Script, { doc }: EditorState): Diagnostic[] {
  if (script.error) {
    const line = doc.line(Math.min(script.error.place.line ?? 1, doc.lines));
    return [
      {
        from: line.to - line.text.trimStart().length,
        to: line.to,
        severity: 'error',
        message: script.error.message,
      },
    ];
  }
  return [...problemsOf(editorStore.getState().document), ...unportable(script)].flatMap(
    ({ node, tree, severity, message }) => {
      const word = wordsById(script).get((node ?? tree)!);
      return word ? [{ from: word.from, to: word.to, severity, message }] : [];
    },
  );
}
