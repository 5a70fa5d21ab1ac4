import { brokenRules } from '../../debugger/rules.ts';
import { eventsOfTick } from '../../debugger/scan.ts';
import { blockerOf } from '../../debugger/scenarios/judge.ts';
import { Replay, type Work } from '../../debugger/scenarios/replay.ts';
import type { Route } from '../../explorer/route.ts';
import { Refusal } from '../../model/problem.ts';
import type { Rule } from '../../model/rule.ts';
import { debugReplay, perform } from '../scenarios/actions.ts';
import { currentDialect, currentProject } from '../session/editor.ts';

/** Opens the run where it enters its node or, given the rule that it breaks, at the end of its last tick. */
export function openRoute({ scenario, tick, node, story }: Route, title: string, rule?: Rule): Promise<void> {
  const [project, dialect] = [currentProject(), currentDialect()];
  function* work(): Work<void> {
    const blocker = blockerOf(project, dialect, scenario);
    if (blocker) throw new Refusal(blocker);
    const replay = new Replay(project, dialect, scenario);
    const { playhead } = replay;
    while (playhead.cursor.tick < tick) {
      replay.tick();
      yield;
    }
    const events = eventsOfTick(playhead.recording, playhead.cursor);
    const entry = events.findIndex((event) => event.kind === 'enter' && event.node === node);
    if (entry >= 0) playhead.seek({ tick, count: entry + 1 });
    const [broken] = brokenRules(rule ? [rule] : [], playhead.frame, events);
    const stubs = [
      ...scenario.stubs,
      ...scenario.inputs.flatMap((input) => (input.kind === 'stub' ? input.stub : [])),
    ];
    // A rule about keys alone has no node of its own, and the root stands in.
    debugReplay(project, replay, { node: node ?? broken?.node ?? 0 }, { title, story, tick, stubs });
  }
  return perform('Opening…', work());
}
