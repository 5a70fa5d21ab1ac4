// Picks a small, telling set of expectations from a run.
import { compileExpression, expressionFault } from '../../engine/expression.ts';
import { STATUS_WORDS, type Status } from '../../engine/status.ts';
import { Refusal } from '../../model/problem.ts';
import type { Expectation, ExpectedStatus } from '../../model/scenario.ts';
import type { Frame } from '../frame.ts';
import { referTo, referToAgent } from './references.ts';
import { type Replay, type Work, isFault, statusOfEvent } from './replay.ts';

const MOST = { firstChanges: 36, lastChanges: 12, ofEachOtherKind: 12 } as const;

interface Sighting {
  readonly tick: number;
  readonly node: number;
  readonly status: ExpectedStatus;
}

/** The plain values that differ from those at the start. */
function boardExpectations(start: Frame, end: Frame, tick: number): Expectation[] {
  return end.boards.flatMap((board, agent) =>
    [...board].flatMap(([key, { value }]): Expectation[] => {
      if (value === start.boards[agent]!.get(key)?.value || (typeof value === 'object' && value !== null))
        return [];
      const expression = `${key} == ${JSON.stringify(value)}`;
      const isSayable = /^[\p{L}_][\p{L}\d_]*$/u.test(key) && !expressionFault(expression);
      if (!isSayable || !compileExpression(expression).evaluate({ get: () => value })) return [];
      return [{ tick, when: 'at', kind: 'blackboard', ...referToAgent(end.setup, agent), expression }];
    }),
  );
}

/**
 * Plays to the tick, and expects: the first time that each leaf changes to each status, counted afresh after each
 * of the `turningPoints`; the leaves that are running at the end; the values then; and the leaves that never ran.
 */
export function* observe(
  replay: Replay,
  lastTick: number,
  turningPoints: ReadonlySet<number>,
): Work<Expectation[]> {
  const { setup, playhead } = replay;
  const start = playhead.frame.clone();
  const leaves = new Set(
    setup.agents.flatMap(({ outline, offset }) =>
      outline.flatMap(({ index, children }) => (children.length === 0 ? [index + offset] : [])),
    ),
  );
  const latest = new Map<number, ExpectedStatus>();
  const [seen, entered] = [new Set<string>(), new Set<number>()];
  const [changes, ending]: [Sighting[], Sighting[]] = [[], []];
  for (let tick = 1; tick <= lastTick; tick++) {
    if (turningPoints.has(tick)) seen.clear();
    for (const event of replay.tick()) {
      if (isFault(event))
        throw new Refusal(`A run with a fault cannot pass as a test. Tick ${tick}: ${event.text}`);
      const [{ node }, status] = [event, statusOfEvent(event)];
      if (event.kind === 'enter') entered.add(node);
      if (!status || !leaves.has(node)) continue;
      if (latest.get(node) !== status && !seen.has(`${node} ${status}`)) {
        seen.add(`${node} ${status}`);
        changes.push({ tick, node, status });
      } else if (tick === lastTick && status === 'running') ending.push({ tick, node, status });
      latest.set(node, status);
    }
    yield;
  }
  const kept = changes.filter((_, at) => at < MOST.firstChanges || at >= changes.length - MOST.lastChanges);
  const expect = ({ tick, node, status }: Sighting, when: 'at' | 'then'): Expectation => ({
    tick,
    when,
    kind: 'status',
    ...referTo(setup, node),
    status,
  });
  const others: Expectation[][] = [
    ending.map((sighting) => expect(sighting, 'at')),
    boardExpectations(start, playhead.frame, lastTick),
    [...leaves].flatMap((node) =>
      entered.has(node) ? [] : [{ tick: lastTick, kind: 'never', ...referTo(setup, node) }],
    ),
  ];
  const expectations = [
    ...kept.map((sighting, at) => expect(sighting, kept[at - 1]?.tick === sighting.tick ? 'then' : 'at')),
    ...others.flatMap((kind) => kind.slice(0, MOST.ofEachOtherKind)),
  ];
  if (expectations.some(({ tick }) => tick === lastTick)) return expectations;
  // The test must last as long as the run did.
  const root = STATUS_WORDS[playhead.frame.statuses[0] as Status];
  return [...expectations, expect({ tick: lastTick, node: 0, status: root }, 'at')];
}
