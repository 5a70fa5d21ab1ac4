import { type Remote, proxy, wrap } from 'comlink';
import { Refusal } from '../../model/problem.ts';
import { startWorker } from './start-worker.ts';
import type { Progress, Reply, Searches } from './worker.ts';

/** The worker is started by the first question, and stays for the next. */
let started: { readonly searches: Remote<Searches>; readonly failure: Promise<never> } | undefined;

function start(): NonNullable<typeof started> {
  const worker = startWorker();
  const failure = new Promise<never>((_, reject) =>
    worker.addEventListener('error', ({ message }) => {
      worker.terminate();
      started = undefined;
      reject(new Error(`The explorer stopped. ${message ?? 'It could not be loaded: reload the page.'}`));
    }),
  );
  return { searches: wrap<Searches>(worker), failure };
}

export type Question<Value> = (searches: Remote<Searches>, progress: Progress) => Promise<Reply<Value>>;

/** Throws a `Refusal` if the project cannot run. */
export async function ask<Value>(question: Question<Value>, progress: Progress): Promise<Value | undefined> {
  const { searches, failure } = (started ??= start());
  const { value, refusal } = await Promise.race([question(searches, proxy(progress)), failure]);
  if (refusal !== undefined) throw new Refusal(refusal);
  return value;
}
