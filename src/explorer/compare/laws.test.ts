import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Replay, finish } from '../../debugger/scenarios/replay.ts';
import { dialectOf } from '../../dialects/testing/all.ts';
import { Agent } from '../../engine/agent.ts';
import { outlineTree } from '../../engine/outline.ts';
import { Program } from '../../engine/program.ts';
import { advanceRandom, randomAt } from '../../engine/random.ts';
import { Status } from '../../engine/status.ts';
import { extractTree } from '../../model/edits/trees.ts';
import { updateAllNodes, updateNode } from '../../model/edits/update.ts';
import { freshId } from '../../model/ids.ts';
import { allNodes, entryTree } from '../../model/lookup.ts';
import { Refusal } from '../../model/problem.ts';
import type { Project } from '../../model/project.ts';
import { edits } from '../../model/testing/edits.ts';
import { runBlockers, validate } from '../../model/validate.ts';
import type { Route } from '../route.ts';
import { LARGER_TREES } from '../testing/larger-trees.ts';
import { SMALL_TREES } from '../testing/small-trees.ts';
import { compareBehaviour } from './compare.ts';

const numRuns = Number(process.env.TICKWOOD_FUZZ_RUNS ?? 2);
const settings = { seed: Number(process.env.TICKWOOD_FUZZ_SEED ?? 1), numRuns, endOnFailure: true };

const { Running, Succeeded, Failed } = Status;

function runnable(make: () => Project): Project {
  let project;
  try {
    project = make();
  } catch (error) {
    fc.pre(!(error instanceof Refusal));
    throw error;
  }
  const dialect = dialectOf(project);
  fc.pre(runBlockers(project, dialect, validate(project, dialect)).length === 0);
  return project;
}

/** The calls of each tick before any fault, in a game that the seed alone decides. It shares only the engine with the explorer. */
function callsIn(project: Project, seed: number): string[] {
  const dialect = dialectOf(project);
  const outline = outlineTree(project, entryTree(project, dialect)!, dialect);
  const ticks: string[][] = [];
  let [ended, draws, isFaulty] = [-1, 0, false];
  const pick = <Item>(salt: number, ...items: Item[]) => {
    const state = advanceRandom(seed * 7919 + ticks.length * 104_729 + salt * 1_299_709);
    return items[Math.floor(randomAt(state) * items.length)]!;
  };
  const taskNamed = (name: string) => ({
    tick() {
      const status = pick(ticks.at(-1)!.push(name), Succeeded, Failed, ...(name === 'C' ? [] : [Running]));
      if (name !== 'C' && status !== Running) ended = agent.node;
      return status;
    },
  });
  const drive = dialect.drive && ((context: object) => dialect.drive!({ ...context, project } as never));
  const agent = new Agent(new Program(outline, { taskNamed, drive, keys: project.blackboard }), undefined);
  const write = () => agent.blackboard.set('n', pick(100 + ticks.at(-1)!.length, 0, 1, 2, 3));
  agent.random = () => pick(200 + draws++, 0.25, 0.75);
  agent.eventValue = () => pick(300, undefined, 0, 1, 2);
  agent.listener = {
    enter: () => undefined,
    result(node) {
      if (node === ended) write();
      ended = -1;
    },
    halt() {},
    write() {},
    log: (node, level) =>
      void (isFaulty ||=
        level === 'fault' || (level === 'warning' && outline[node]?.type.role === 'condition')),
  };
  for (; ticks.length < 12; draws = 0) {
    ticks.push([]);
    write();
    agent.runTick(1 / 60);
    if (isFaulty) return ticks.slice(0, -1).map(String);
  }
  return ticks.map(String);
}

/** The soonest tick in which any of many random games gets different calls. */
function soonestDifference(before: Project, after: Project): number {
  const ticks = Array.from({ length: 60 }, (_, seed) => {
    const [one, other] = [callsIn(before, seed), callsIn(after, seed)];
    return one.findIndex((calls, at) => at < other.length && calls !== other[at]) + 1 || Infinity;
  });
  return Math.min(...ticks);
}

function replayedCalls(project: Project, { scenario, tick }: Route): string[] {
  const replay = new Replay(project, dialectOf(project), scenario, true);
  return Array.from({ length: tick }, () => {
    replay.tick();
    return replay.run.agents[0]!.calls!.map(([task]) => task).join();
  });
}

const compared = (before: Project, after: Project) =>
  finish(compareBehaviour(before, after, dialectOf(after)));

const EDITS = [
  'move',
  'remove',
  'wrap',
  'unwrap',
  'changeType',
  'shift',
  'moveIn',
  'moveOut',
  'extract',
  'inline',
];

describe.each(SMALL_TREES)('on small trees in %s', (_, trees) => {
  const dialect = dialectOf(fc.sample(trees, { numRuns: 1, seed: 1 })[0]!);

  test('no game tells apart what is the same, and no game shows a difference sooner than the run that is given', () => {
    const property = fc.property(
      trees,
      trees,
      edits(dialect, EDITS),
      fc.nat(99),
      (project, other, edit, pick) => {
        const before = runnable(() => project);
        // Half of the time, a node takes the type and values of one in another tree.
        const [{ node }, { node: model }] = [before, other].map((each) =>
          allNodes(each).at(pick % allNodes(each).length)!,
        );
        const after = runnable(() =>
          pick % 2
            ? edit(before)
            : updateNode(before, node.id, ({ id, children }) => ({ ...model, id, children })),
        );
        const [found, soonest] = [compared(before, after), soonestDifference(before, after)];
        expect(found.verdict === 'differs' ? found.tick : Infinity).toBeLessThanOrEqual(soonest);
        if (found.verdict !== 'differs') return;
        const [one, another] = [replayedCalls(before, found.before), replayedCalls(after, found.after)];
        if (/errors?\b/.test(found.reason)) return;
        expect(one.slice(0, -1)).toEqual(another.slice(0, -1));
        expect(one.at(-1) !== another.at(-1)).toBe(/old version calls/.test(found.reason));
      },
    );
    fc.assert(property, settings);
  });
});

test.each(LARGER_TREES)(
  'on larger trees in %s, relabelling and extracting a subtree are proved the same',
  (_, trees) => {
    const property = fc.property(trees, fc.nat(), (project, pick) => {
      const before = runnable(() => project);
      const nodes = allNodes(before).filter(({ parent }) => parent);
      fc.pre(nodes.length > 0);
      const { node } = nodes[pick % nodes.length]!;
      const labelled = updateAllNodes(before, (each) => ({ ...each, label: `The ${each.id}` }));
      const after = runnable(() => extractTree(labelled, dialectOf(before), [node.id], freshId()));
      expect(compared(before, after)).toMatchObject({ verdict: 'same' });
    });
    fc.assert(property, settings);
  },
);
