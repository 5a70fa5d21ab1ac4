// A tick keeps the names that it ran with. The page shows and takes the latest, and translates here.
import { renameInBreakpoint } from '../../../debugger/breakpoints.ts';
import type { BoardEntry } from '../../../debugger/frame.ts';
import { type Rename, following, inverseOf, renamedValue } from '../../../model/rename.ts';
import type { Change } from '../../../simulation/change.ts';
import { renameScopedKey } from '../../../simulation/renaming/expression.ts';
import { renameInBehaviours } from '../../../simulation/renaming/run-renames.ts';
import type { RunSetup } from '../../../simulation/run-setup.ts';
import { followRename, inspectedStore } from '../inspected.ts';
import { breakpointsStore } from './breakpoints.ts';
import { heldCodeStore } from './held-code.ts';
import { runStore, simulationOf } from './run-store.ts';

/** Makes what the open project holds beside its document follow the renames that were just made in that. */
export function followRenames(renames: readonly Rename[]): void {
  const run = runStore.getState();
  const { inspected } = inspectedStore.getState();
  simulationOf(run)?.run.recording.renames.add(...renames);
  breakpointsStore.setState(({ breakpoints }) => ({
    breakpoints: breakpoints.map((one) => following(one, renames, renameInBreakpoint)),
  }));
  heldCodeStore.setState(({ held }) => ({ held: renameInBehaviours(held, new Map(), renames) }));
  runStore.setState({ agent: renames.reduce(renamedValue, run.agent) });
  if (inspected?.kind === 'key')
    followRename({ kind: 'key', name: renames.reduce(renameScopedKey, inspected.name) });
}

/** The renames made since a setup of the run: by default, the cursor's. A game and a recording keep their own names. */
export function renamesSince(setup?: RunSetup): Rename[] {
  const playhead = runStore.getState().source?.playhead;
  return playhead?.recording.renames.since((setup ?? playhead.frame.setup).project) ?? [];
}

/** What a character of that setup is called now. */
export function latestName(name: string, setup?: RunSetup): string {
  return renamesSince(setup).reduce(renamedValue, name);
}

/** What a key of that setup is called now. */
export function latestKey(key: string, setup?: RunSetup): string {
  return renamesSince(setup).reduce(renameScopedKey, key);
}

/** A blackboard at the cursor, under the latest names. */
export function latestBoard(board: ReadonlyMap<string, BoardEntry>): ReadonlyMap<string, BoardEntry> {
  const renames = renamesSince();
  if (renames.length === 0) return board;
  return new Map(
    [...board].map(([key, entry]) => [
      latestKey(key),
      { ...entry, value: renames.reduce(renamedValue, entry.value) },
    ]),
  );
}

/** A change under the latest names, as the cursor's tick is to get it. */
export function withNamesAtCursor(change: Change): Change {
  if (change.kind !== 'write' && change.kind !== 'event') return change;
  const back = inverseOf(renamesSince());
  const value = back.reduce(renamedValue, change.value);
  return change.kind === 'event'
    ? { ...change, value }
    : { ...change, key: back.reduce(renameScopedKey, change.key), value };
}
