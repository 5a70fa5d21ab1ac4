import { describe, expect, it } from 'vitest';
import { rootOf } from '../dialects/core/testing/rig.ts';
import { setLabel } from '../model/edits/naming.ts';
import { addRule } from '../model/edits/rules.ts';
import type { Project } from '../model/project.ts';
import { idOf } from '../model/testing/shape.ts';
import { findStop, previousStop } from './stops.ts';
import { recorded } from './testing/debug-run.ts';

// `n` is the tick.
const project = { ...rootOf('sequence\n\t@set("n", "n + 1")\n\tA'), blackboard: [{ key: 'n', value: 0 }] };
const { recording } = recorded(project, 260);
const a = idOf(project, 'A');

function pauses(ruled: Project) {
  return Array.from({ length: 260 }, (_, tick) =>
    findStop(recording, recording.endOf(tick), recording.endOf(tick + 1), [], ruled),
  ).flatMap((stop) => stop?.cursor.tick ?? []);
}

describe('a rule as a breakpoint', () => {
  it('pauses when it becomes broken, and not while it stays so, from one chunk to the next too', () => {
    expect(pauses(addRule(project, 'n > 100 && n < 130 || n > 240'))).toEqual([101, 241]);
    expect(pauses(project)).toEqual([]);
  });

  it('is found by going back', () => {
    const ruled = addRule(project, "succeeded('A') && n > 100");
    const stop = previousStop(recording, recording.endOf(260), [], ruled)!;
    expect(stop).toMatchObject({ reason: 'rule', rule: ruled.rules[0], cursor: recording.endOf(101) });
    expect(previousStop(recording, stop.cursor, [], ruled)).toBeUndefined();
  });

  it('knows a key that was renamed after the run began', () => {
    const earlier = recorded(project, 9).recording;
    earlier.renames.add({ kind: 'key', from: 'n', to: 'count' });
    expect(previousStop(earlier, earlier.endOf(9), [], addRule(project, 'count == 7'))?.cursor.tick).toBe(7);
  });

  it('knows a label that was given after the run began', () => {
    expect(pauses(addRule(setLabel(project, a, 'Aim'), "succeeded('Aim') && n == 7"))).toEqual([7]);
  });

  it('follows a label as it is retyped, by way of none and of another node’s', () => {
    const root = project.trees[0]!.root!.id;
    const ruled = addRule(
      setLabel(setLabel(project, root, 'Go'), a, 'Aim'),
      "failed('Aim') && running('Go')",
    );
    const retyped = [undefined, 'G', 'Go', 'Gone'].reduce((now, label) => setLabel(now, a, label), ruled);
    expect(retyped.rules[0]!.never).toBe("failed('Gone') && running('Go')");
  });
});
