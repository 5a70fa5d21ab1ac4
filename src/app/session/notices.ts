import { create } from 'zustand';
import { describeError } from '../../model/problem.ts';

export interface Notice {
  readonly id: number;
  /** Information fades soon, a refusal later, and an error stays until it is dismissed. */
  readonly tone: 'info' | 'refusal' | 'error';
  readonly text: string;
  /** If it `waits`, the notice does not fade. */
  readonly action?: { readonly label: string; readonly run: () => void; readonly waits?: boolean };
}

export const useNotices = create<{ notices: readonly Notice[] }>(() => ({ notices: [] }));

let lastId = 0;

/** It replaces any notice of the same tone. */
export function notify(tone: Notice['tone'], text: string, action?: Notice['action']): void {
  useNotices.setState(({ notices }) => ({
    notices: [...notices.filter((notice) => notice.tone !== tone), { id: ++lastId, tone, text, action }],
  }));
}

const PROGRESS_ID = 0;

/** One notice that changes in place. Without a text, it goes. */
export function showProgress(text?: string): void {
  useNotices.setState(({ notices }) => ({
    notices: notices
      .filter(({ id }) => id !== PROGRESS_ID)
      .concat(text ? { id: PROGRESS_ID, tone: 'info', text } : []),
  }));
}

export function notifyError(error: unknown): void {
  notify('error', describeError(error));
}

export function dismissNotice(id: number): void {
  useNotices.setState(({ notices }) => ({ notices: notices.filter((notice) => notice.id !== id) }));
}

export function clearNotices(): void {
  useNotices.setState({ notices: [] });
}
