import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { coreProjects } from '../dialects/core/testing/arbitraries.ts';
import type { Project } from '../model/project.ts';
import { Recording } from './recording.ts';
import { recorded } from './testing/debug-run.ts';

const eventsOf = (project: Project) =>
  recorded(project, 30).recording.chunks.map(({ events, length, tickStarts, details }) => ({
    events: [...events.subarray(0, length)],
    tickStarts,
    details,
  }));

test('writing straight into the chunk records what a listener would hear', () => {
  fc.assert(
    fc.property(coreProjects, (project) => {
      const written = eventsOf(project);
      const declining = vi.spyOn(Recording.prototype, 'walk').mockReturnValue(undefined as never);
      const heard = eventsOf(project);
      expect(declining).toHaveBeenCalled();
      declining.mockRestore();
      expect(written).toEqual(heard);
    }),
    { seed: 5, numRuns: 200 },
  );
});
