import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { coreProjects } from '../dialects/core/testing/arbitraries.ts';
import { Recording } from './recording.ts';
import { recorded } from './testing/debug-run.ts';
import { histories, live } from './testing/histories.ts';

const eventsOf = ({ recording }: { recording: Recording }) =>
  recording.chunks.map(({ events, length, tickStarts, details }) => ({
    events: [...events.subarray(0, length)],
    tickStarts,
    details,
  }));

function expectSameAsHeard(record: () => { recording: Recording }) {
  const written = eventsOf(record());
  const declining = vi.spyOn(Recording.prototype, 'walk').mockReturnValue(undefined as never);
  const heard = eventsOf(record());
  expect(declining).toHaveBeenCalled();
  declining.mockRestore();
  expect(written).toEqual(heard);
}

test('writing straight into the chunk records what a listener would hear', () => {
  fc.assert(
    fc.property(coreProjects, (project) => expectSameAsHeard(() => recorded(project, 30))),
    { seed: 5, numRuns: 200 },
  );
});

test('that holds through edits and forced results too', () => {
  fc.assert(
    fc.property(histories, (history) => expectSameAsHeard(() => live({ ...history, mostBytes: undefined }))),
    { seed: 7, numRuns: 60 },
  );
});
