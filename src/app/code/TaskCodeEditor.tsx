import {
  autocompletion,
  closeBrackets,
  closeBracketsKeymap,
  closeCompletion,
  completionStatus,
} from '@codemirror/autocomplete';
import { javascriptLanguage, localCompletionSource } from '@codemirror/lang-javascript';
import { bracketMatching, indentOnInput, syntaxHighlighting } from '@codemirror/language';
import { type Diagnostic, linter } from '@codemirror/lint';
import { closeSearchPanel } from '@codemirror/search';
import { EditorState, type Extension, StateEffect } from '@codemirror/state';
import { EditorView, keymap } from '@codemirror/view';
import { classHighlighter } from '@lezer/highlight';
import { type ReactElement, useEffect, useEffectEvent, useLayoutEffect, useRef, useState } from 'react';
import { type LogLine, logUpTo } from '../../debugger/log.ts';
import { dialectOf } from '../../dialects/loader.ts';
import { keyUses } from '../../model/keys.ts';
import { useSampledRevision } from '../common/hooks.ts';
import { currentProject } from '../session/editor.ts';
import { runStore } from '../session/run/run-store.ts';
import { isComposing } from '../ui/keys.ts';
import { editorBasics, fromDocument, showText } from './basics.ts';
import { type ProjectNames, completeTaskCode } from './task-completion.ts';
import { faultMarks, isFaultOf, syntaxErrors } from './task-diagnostics.ts';
import './task-code.css';

interface Props {
  readonly task: string;
  readonly code: string;
  readonly onChange: (code: string) => void;
  /** The user has left the editor, or pressed Ctrl+Enter. */
  readonly onFinish: () => void;
}

const LOG_LINES_SEARCHED = 200;
const CHECK_DELAY_MS = 300;

const faultChanged = StateEffect.define<null>();

function projectNames(): ProjectNames {
  const project = currentProject();
  const { characters = [], waypoints = [] } = project.world ?? {};
  const declared = [project, ...characters].flatMap(({ blackboard }) => blackboard.map(({ key }) => key));
  return {
    keys: [...new Set([...declared, ...keyUses(project, dialectOf(project)).keys()])],
    places: [...characters, ...waypoints].map(({ name }) => name),
  };
}

function latestFault(task: string): LogLine | undefined {
  const playhead = runStore.getState().source?.playhead;
  const lines = playhead ? logUpTo(playhead.recording, playhead.cursor, LOG_LINES_SEARCHED) : [];
  return lines.findLast((line) => isFaultOf(task, line));
}

const identify = (fault: LogLine | undefined): string => JSON.stringify([fault?.cursor, fault?.text]);

/** Each task's latest fault, and the code that it was first shown on. It says nothing about other code. */
const blamed = new Map<string, { fault: string; code: string }>();

function diagnose(task: string, state: EditorState): Diagnostic[] {
  const [fault, code] = [latestFault(task), state.doc.toString()];
  if (blamed.get(task)?.fault !== identify(fault)) blamed.set(task, { fault: identify(fault), code });
  const errors = syntaxErrors(state);
  return errors.length === 0 && fault && blamed.get(task)!.code === code
    ? faultMarks(state, task, fault)
    : errors;
}

function taskCode(task: string): Extension {
  return [
    keymap.of(closeBracketsKeymap),
    editorBasics(`Code of ${task}`),
    javascriptLanguage,
    syntaxHighlighting(classHighlighter),
    indentOnInput(),
    bracketMatching(),
    closeBrackets(),
    EditorView.lineWrapping,
    EditorState.tabSize.of(2),
    autocompletion({
      override: [(context) => completeTaskCode(context, projectNames), localCompletionSource],
      icons: false,
    }),
    linter(({ state }) => diagnose(task, state), {
      delay: CHECK_DELAY_MS,
      needsRefresh: ({ transactions }) =>
        transactions.some(({ effects }) => effects.some((effect) => effect.is(faultChanged))),
    }),
  ];
}

/** A dialog hears Escape at the document, before the editor in it would. Completions and the search bar come first. */
function escapePopupsFirst(view: EditorView, signal: AbortSignal): void {
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== 'Escape' || isComposing(event) || !view.dom.contains(document.activeElement)) return;
    if ((completionStatus(view.state) === 'active' && closeCompletion(view)) || closeSearchPanel(view))
      event.stopPropagation();
  };
  window.addEventListener('keydown', onKeyDown, { capture: true, signal });
}

/** Edits one task's JavaScript. It fills its parent. */
export default function TaskCodeEditor({ task, code, onChange, onFinish }: Props): ReactElement {
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  // Counted so that an edit which the owner refuses is taken back.
  const [edits, setEdits] = useState(0);
  const report = useEffectEvent((typed: string) => {
    onChange(typed);
    setEdits((count) => count + 1);
  });
  const finish = useEffectEvent(onFinish);
  const showCode = useEffectEvent(() => showText(view.current!, view.current!.state.toText(code).toString()));
  useSampledRevision();
  const fault = identify(latestFault(task));

  useLayoutEffect(() => {
    const reporting = EditorView.updateListener.of(({ docChanged, transactions, state }) => {
      if (docChanged && !transactions.some((sent) => sent.annotation(fromDocument)))
        report(state.doc.toString());
    });
    const finishing = [
      keymap.of([{ key: 'Mod-Enter', run: () => (finish(), true) }]),
      EditorView.domEventHandlers({ blur: () => finish() }),
    ];
    const editor = new EditorView({
      parent: host.current!,
      extensions: [finishing, taskCode(task), reporting],
    });
    view.current = editor;
    const listeners = new AbortController();
    escapePopupsFirst(editor, listeners.signal);
    return () => {
      listeners.abort();
      editor.destroy();
      finish();
    };
  }, [task]);
  useLayoutEffect(() => showCode(), [task, code, edits]);
  useEffect(() => view.current!.dispatch({ effects: faultChanged.of(null) }), [fault]);

  return <div ref={host} className="code-host code-editor" />;
}
