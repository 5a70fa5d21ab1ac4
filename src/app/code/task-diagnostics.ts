import type { Diagnostic } from '@codemirror/lint';
import type { EditorState } from '@codemirror/state';
import { parse } from 'acorn';
import type { LogLine } from '../../debugger/log.ts';
import { splitLine } from '../../simulation/sandbox/fault-line.ts';

/** The first syntax error, if there is one. The code is only parsed, never run. */
export function syntaxErrors(state: EditorState): Diagnostic[] {
  try {
    parse(state.doc.toString(), { ecmaVersion: 'latest', strict: true });
    return [];
  } catch (error) {
    const { message, pos = 0 } = error as SyntaxError & { pos?: number };
    // An error at the very end is shown on the last thing written.
    const at = Math.min(pos, Math.max(0, state.doc.toString().trimEnd().length - 1));
    const { from, to } = state.wordAt(at) ?? { from: at, to: at + 1 };
    return [{ from, to, severity: 'error', message: message.replace(/ \(\d+:\d+\)$/, '') }];
  }
}

export function isFaultOf(task: string, { level, text }: LogLine): boolean {
  return level === 'fault' && text.startsWith(`${task}: `);
}

/** Underlines the line that one of the task's faults names. */
export function faultMarks({ doc }: EditorState, task: string, fault: LogLine): Diagnostic[] {
  const found = splitLine(fault.text.slice(`${task}: `.length));
  if (!found) return [];
  const { from, to, text } = doc.line(Math.max(1, Math.min(found.line, doc.lines)));
  const message = `Tick ${fault.cursor.tick}: ${found.message}`;
  return [{ from: from + Math.max(0, text.search(/\S/)), to, severity: 'error', message }];
}
