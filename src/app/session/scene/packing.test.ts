import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { core } from '../../../dialects/core/dialect.ts';
import { coreProjects } from '../../../dialects/core/testing/arbitraries.ts';
import { rootOf } from '../../../dialects/core/testing/rig.ts';
import { setNodeLayout, withLayout } from '../../../model/edits/layout.ts';
import { createNode } from '../../../model/edits/structure.ts';
import { setNodeFields } from '../../../model/edits/update.ts';
import type { Project } from '../../../model/project.ts';
import { rootShape } from '../../../model/testing/shape.ts';
import { buildScene } from './build-scene.ts';
import { planMove, planNewNode } from './drop-plan.ts';
import { LEGIBLE_ZOOM, fitTree, roomIn } from './fit-tree.ts';
import { overlaps } from './geometry.ts';
import { packBranch, zoomToFit } from './pack.ts';
import { ROOMY } from './packing.ts';
import { branchItems } from './scene.ts';

const CANVAS = { width: 852, height: 691 };
const rooms = fc.record({
  width: fc.integer({ min: 200, max: 1500 }),
  height: fc.integer({ min: 60, max: 900 }),
});

const sceneOf = (project: Project, packing = ROOMY) =>
  buildScene(project, project.trees[0]!.id, core, { packing });

function packed(project: Project, room) {
  const rows = { ...ROOMY, size: 'compact' } as const;
  const { places, size } = packBranch(sceneOf(project, rows).nodes[0]!, room);
  const packing = { ...rows, places };
  return { packing, size, scene: sceneOf(project, packing) };
}

/** A tree with that many children under each branch, that many levels deep. */
function bushy(children: number, depth: number): Project {
  let count = 0;
  const lines = (level: number): string[] =>
    level === depth
      ? [`${'\t'.repeat(level)}DoSomething${count++}`]
      : [`${'\t'.repeat(level)}sequence`, ...Array.from({ length: children }, () => lines(level + 1)).flat()];
  return rootOf(lines(0).join('\n'));
}

describe('a packed tree', () => {
  it('has the size that was planned, no overlaps, and siblings in reading order', () => {
    fc.assert(
      fc.property(fc.oneof(coreProjects, fc.constant(bushy(4, 3))), rooms, (project, room) => {
        const { scene, size } = packed(project, room);
        const branch = [...branchItems(scene.nodes[0]!)];
        expect(Math.max(...branch.map(({ x, width }) => x + width))).toBeLessThanOrEqual(size.width);
        expect(
          scene.nodes.filter((one) => scene.nodes.some((other) => other !== one && overlaps(one, other))),
        ).toEqual([]);
        for (const { children } of scene.nodes)
          children.slice(1).forEach((child, at) => {
            const before = [...branchItems(children[at]!)];
            const isBelow = before.every(({ y, height }) => y + height <= child.y);
            expect(isBelow || before.every(({ x, width }) => x + width <= child.x)).toBe(true);
          });
      }),
      { seed: 16, numRuns: 120 },
    );
  });

  it('moves nothing above or to the left of a node that is renamed', () => {
    const project = bushy(4, 3);
    fc.assert(
      fc.property(rooms, fc.nat(), (room, pick) => {
        const { scene, packing } = packed(project, room);
        const leaves = scene.nodes.filter(({ node }) => node?.children.length === 0);
        const leaf = leaves[pick % leaves.length]!;
        const after = sceneOf(
          setNodeFields(project, leaf.id, { name: 'AMuchLongerNameThanBefore' }),
          packing,
        );
        scene.nodes.forEach(({ x, y }, at) => {
          expect(after.nodes[at]!.y).toBe(y);
          if (x <= leaf.x) expect(after.nodes[at]!.x).toBe(x);
        });
      }),
      { seed: 16, numRuns: 40 },
    );
  });

  it('joins decorators to their child in one row', () => {
    const [, repeat, mute, patrol] = packed(rootOf('repeat mute Patrol'), CANVAS).scene.nodes;
    expect([mute!.x, patrol!.x, patrol!.y]).toEqual([
      repeat!.x + repeat!.width,
      mute!.x + mute!.width,
      repeat!.y,
    ]);
  });

  it('gives the joined cards of a roomy graph one height', () => {
    const [, ...row] = sceneOf(rootOf('mute repeat not Patrol')).nodes;
    expect(new Set(row.map(({ y, height }) => `${y} ${height}`)).size).toBe(1);
  });

  it('takes a drop between a row and its columns of children as the first child', () => {
    const project = bushy(9, 2);
    const { scene } = packed(project, { width: 1500, height: 400 });
    const parent = scene.nodes.find(
      (item) => item.parent?.node && item.children.some(({ column }) => column > 0),
    )!;
    const point = { x: parent.x + parent.width / 2, y: parent.y + parent.height + 5 };
    const plan = planNewNode(
      { project, dialect: core, scene, point, slop: 6 },
      createNode(core.nodeTypes.get('fail')!),
    );
    expect(plan!.label).toBe(`Place before ${parent.children[0]!.card.title}`);
  });

  it.each([
    ['indented', { width: 100, height: 900 }],
    ['beside', { width: 2000, height: 60 }],
  ])('takes drops and reorders, with children %s', (_, room) => {
    const project = rootOf('fallback\n\tsequence A B\n\tC');
    const { scene } = packed(project, room);
    const item = (title: string) => scene.nodes.find(({ card }) => card.title === title)!;
    const at = (title: string, down: number) => {
      const { x, y, width, height } = item(title);
      return { project, dialect: core, scene, point: { x: x + width / 2, y: y + height * down }, slop: 6 };
    };
    const drop = (type: string, context) =>
      rootShape(planNewNode(context, createNode(core.nodeTypes.get(type)!))!.apply!(project));
    expect(drop('fail', at('Sequence', 0.5))).toBe('fallback[sequence[A, B, fail], C]');
    expect(drop('fail', at('A', 1.05))).toBe('fallback[sequence[A, fail, B], C]');
    const dragged = { branches: [item('B').node!], carried: new Set([item('B')]) };
    const by = { x: 0, y: item('A').y - item('B').y - 11 };
    expect(rootShape(planMove(at('A', 0), [item('B')], dragged, by).apply!(project))).toBe(
      'fallback[sequence[B, A], C]',
    );
  });
});

it('moves a branch to another column only once it is nearer to that one', () => {
  const project = bushy(2, 4);
  const { scene } = packed(project, { width: 600, height: 480 });
  const [first, second] = scene.nodes[1]!.children;
  expect(second!.column).toBe(1);
  const dragged = { branches: [second!.node!], carried: new Set(branchItems(second!)) };
  const context = { project, dialect: core, scene, point: { x: 0, y: -500 }, slop: 6 };
  const labelAt = (share: number) =>
    planMove(context, [second!], dragged, { x: (first!.x - second!.x) * share, y: -1 }).label;
  expect([labelAt(0.3), labelAt(0.8)]).toEqual(['', 'Place before Sequence']);
});

describe('a tree that is fitted to the canvas', () => {
  const fit = (project: Project) => fitTree(project, project.trees[0]!, core, CANVAS, {});

  it('stays roomy if it is small, was arranged by hand or has a direction', () => {
    const large = bushy(6, 2);
    const moved = setNodeLayout(large, [large.trees[0]!.root!.children[0]!.id], { at: { x: 9, y: 9 } });
    expect([bushy(2, 2), moved, withLayout(large, { direction: 'down' })].map(fit)).toEqual([
      ROOMY,
      ROOMY,
      ROOMY,
    ]);
  });

  it.each([
    [6, 2, false],
    [5, 3, true],
    [8, 4, true],
  ])('is legible with %i children and %i levels', (children, depth, isFolded) => {
    const project = bushy(children, depth);
    const scene = sceneOf(project, fit(project));
    expect(zoomToFit(scene.bounds, roomIn(CANVAS, true))).toBeGreaterThanOrEqual(LEGIBLE_ZOOM.packed);
    expect(scene.nodes.some(({ closed }) => closed)).toBe(isFolded);
  });
});
