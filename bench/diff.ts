// Times `diffProjects` and `compareBehaviour` on two versions of a 5,000-node tree without ids, in the shapes that are hard to match.
import assert from 'node:assert/strict';
import { finish } from '../src/debugger/scenarios/replay.ts';
import { core } from '../src/dialects/core/dialect.ts';
import { compareBehaviour } from '../src/explorer/compare/compare.ts';
import { diffProjects } from '../src/files/diff/diff.ts';
import { derivedIds } from '../src/model/ids.ts';
import { type Project, type TreeNode, createProject } from '../src/model/project.ts';
import { cpuTime } from './meters.ts';
import type { Figure } from './report.ts';

const NODES = 5000;
const LEVELS = 190;

interface Branch {
  readonly type: string;
  readonly name?: string;
  readonly children?: readonly Branch[];
}

const tasks = (count: number, nameAt: (at: number) => string): Branch[] =>
  Array.from({ length: count }, (_, at) => ({ type: 'task', name: nameAt(at) }));

const wide = (children: readonly Branch[], type = 'sequence'): Branch => ({ type, children });

function bushy(leaves: readonly Branch[], fanOut: number, type?: string): Branch {
  if (leaves.length <= fanOut) return wide(leaves, type);
  const groups = Array.from({ length: Math.ceil(leaves.length / fanOut) }, (_, at) =>
    wide(leaves.slice(at * fanOut, (at + 1) * fanOut), type),
  );
  return bushy(groups, fanOut, type);
}

function deep(leaves: readonly Branch[]): Branch {
  const each = Math.ceil(leaves.length / LEVELS);
  let branch = wide(leaves.slice(0, each));
  for (let at = each; at < leaves.length; at += each) branch = wide([...leaves.slice(at, at + each), branch]);
  return branch;
}

/** 7,919 is a prime, so each item is taken once. */
const shuffled = (items: readonly Branch[]): Branch[] =>
  items.map((_, at) => items[(at * 7919) % items.length]!);

function projectOf(top: Branch): Project {
  const nextId = derivedIds();
  let position = 0;
  const nodeOf = ({ children = [], ...fields }: Branch): TreeNode => ({
    id: nextId('Root', ++position),
    ...fields,
    args: [],
    children: children.map(nodeOf),
  });
  return createProject('Bench', core.id, [
    { id: nextId('Root', 0), name: 'Root', root: nodeOf(top), loose: [] },
  ]);
}

export function measure(): Figure[] {
  const unlike = (count: number, stem = 'Task'): Branch[] => tasks(count, (at) => `${stem}${at}`);
  const [all, most, levels] = [unlike(NODES), unlike(NODES * 0.8), unlike(NODES - LEVELS)];
  const alike = tasks(NODES, (at) => `Task${at % 3}`);
  const pairs = (stem: string): Branch[] =>
    unlike(Math.floor(NODES / 3)).map((leaf, at) => wide([leaf, { type: 'task', name: stem + at }]));
  const cases: Record<string, [Branch, Branch]> = {
    'one edit': [bushy(most, 5), bushy(most.with(2000, { type: 'fail' }), 5)],
    'every leaf moved': [bushy(most, 5), bushy(shuffled(most), 5)],
    'wide, shuffled': [wide(all), wide(shuffled(all))],
    'wide, shuffled and wrapped': [wide(all), wide([wide(shuffled(all), 'parallel')])],
    'wide, every branch edited': [wide(pairs('Old')), wide(shuffled(pairs('New')))],
    'deep, every leaf moved': [deep(levels), deep(shuffled(levels))],
    'identical leaves, shuffled': [wide(alike), wide(shuffled(alike))],
    'wholly unlike': [bushy(most, 5), bushy(unlike(NODES * 0.75, 'Other'), 4, 'fallback')],
    'wide, wholly unlike': [wide(all), wide(unlike(NODES, 'Other'))],
  };
  const figures = Object.entries(cases).map(([what, [old, next]]): Figure => {
    const [before, after] = [projectOf(old), projectOf(next)];

    return {
      what: `5,000 nodes: ${what}`,
      value: cpuTime(() => diffProjects(before, after, core)),
      unit: ' ms',
      target: { atMost: 1000 },
    };
  });
  const verdicts = { differs: cases['one edit']![1], same: wide([bushy(most, 5)]) };
  const behaviour = Object.entries(verdicts).map(([verdict, next]): Figure => {
    const [before, after] = [projectOf(bushy(most, 5)), projectOf(next)];
    const value = cpuTime(() => assert.equal(finish(compareBehaviour(before, after, core)).verdict, verdict));
    return { what: `5,000 nodes: the verdict "${verdict}"`, value, unit: ' ms', target: { atMost: 1000 } };
  });
  return [...figures, ...behaviour];
}
