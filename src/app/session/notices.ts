import { createStore } from 'zustand/vanilla';
import { describeError } from '../../model/problem.ts';

export interface Notice {
  readonly id: number;
  /** Information fades soon, a refusal later, and an error stays until it is dismissed. */
  readonly tone: 'info' | 'refusal' | 'error';
  readonly text: string;
  /** If it `waits`, the notice does not fade. */
  readonly action?: { readonly label: string; readonly run: () => void; readonly waits?: boolean };
  /** What it is about. Only the latest notice of each topic is shown. */
  readonly topic: string;
}

export const noticesStore = createStore<{ notices: readonly Notice[] }>(() => ({ notices: [] }));

let lastId = 0;

/** The topic of remarks on what the user did last. The next edit, run or remark makes one stale. */
export const LAST_ACTION = 'last action';

export function notify(
  tone: Notice['tone'],
  text: string,
  action?: Notice['action'],
  topic = tone === 'error' ? 'error' : LAST_ACTION,
): void {
  noticesStore.setState(({ notices }) => ({
    notices: [
      ...notices.filter((notice) => notice.topic !== topic),
      { id: ++lastId, tone, text, action, topic },
    ],
  }));
}

export function notifyError(error: unknown): void {
  notify('error', describeError(error));
}

/** Takes away the notice of that topic or, without one, every notice. */
export function withdrawNotice(topic?: string): void {
  if (noticesStore.getState().notices.length === 0) return;
  noticesStore.setState(({ notices }) => ({
    notices: notices.filter((notice) => topic !== undefined && notice.topic !== topic),
  }));
}
