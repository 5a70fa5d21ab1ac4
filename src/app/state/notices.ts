import { create } from 'zustand';
import { describeError } from '../../model/problem.ts';

export interface Notice {
  readonly id: number;
  /** Information fades soon, a refusal later, and an error stays until it is dismissed. */
  readonly tone: 'info' | 'refusal' | 'error';
  readonly text: string;
  readonly action?: { readonly label: string; readonly run: () => void };
}

export const useNotices = create<{ notices: readonly Notice[] }>(() => ({ notices: [] }));

const MOST_SHOWN = 3;
let lastId = 0;

export function notify(tone: Notice['tone'], text: string, action?: Notice['action']): void {
  useNotices.setState(({ notices }) => ({
    notices: [
      ...notices.filter((notice) => notice.text !== text),
      { id: ++lastId, tone, text, action },
    ].slice(-MOST_SHOWN),
  }));
}

export function notifyError(error: unknown): void {
  notify('error', describeError(error));
}

export function dismissNotice(id: number): void {
  useNotices.setState(({ notices }) => ({ notices: notices.filter((notice) => notice.id !== id) }));
}
