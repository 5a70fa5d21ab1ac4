import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { core } from '../../../dialects/core/dialect.ts';
import { coreProjects } from '../../../dialects/core/testing/arbitraries.ts';
import { rootOf } from '../../../dialects/core/testing/rig.ts';
import { setNodeLayout, withLayout } from '../../../model/edits/layout.ts';
import { createNode } from '../../../model/edits/structure.ts';
import { setNodeFields } from '../../../model/edits/update.ts';
import { allNodes } from '../../../model/lookup.ts';
import type { Point, Project } from '../../../model/project.ts';
import { rootShape } from '../../../model/testing/shape.ts';
import { buildScene } from './build-scene.ts';
import { planMove, planNewNode } from './drop-plan.ts';
import { overlaps, pointOnCurve, turn } from './geometry.ts';
import { branchItems } from './scene.ts';
import { textWidth, wrapText } from './text-width.ts';
import { curveBetween } from './wires.ts';

const sceneOf = (project: Project) => buildScene(project, project.trees[0]!.id, core);

describe('layout', () => {
  it('never overlaps nodes or shows siblings out of order, however they were moved', () => {
    const shift = fc.integer({ min: -400, max: 400 });
    const moves = fc.array(fc.tuple(fc.nat(), shift, shift), { maxLength: 6 });
    fc.assert(
      fc.property(coreProjects, moves, fc.constantFrom('right', 'down'), (start, offsets, direction) => {
        const nodes = allNodes(start);
        const project = offsets.reduce(
          (moved, [pick, x, y]) =>
            setNodeLayout(moved, [nodes[pick % nodes.length]!.node.id], { at: { x, y } }),
          withLayout(start, { direction }),
        );
        const scene = buildScene(project, project.trees[0]!.id, core, { expandAll: true });
        for (const item of scene.nodes) {
          expect(scene.nodes.filter((other) => overlaps(item, other))).toHaveLength(1);
          const tops = item.children.map((child) => turn(child, direction).y);
          expect(tops).toEqual(tops.toSorted((first, second) => first - second));
        }
      }),
      { seed: 3, numRuns: 150 },
    );
  });

  it('measures only the cards that an edit changed, though another project was shown meanwhile', () => {
    const project = rootOf('sequence A B');
    const before = sceneOf(project).nodes;
    sceneOf(rootOf('fallback C D'));
    const after = sceneOf(setNodeFields(project, before[3]!.id, { name: 'Other' })).nodes;
    expect(after[2]!.card).toBe(before[2]!.card);
    expect(after[3]!.card.title).toBe('Other');
  });

  it('breaks long and Japanese titles into lines that fit', () => {
    for (const title of [
      'MoveToTheNearestCoverPointThatHidesUs',
      '敵を見つけたら追いかけて攻撃する'.repeat(2),
    ]) {
      const lines = wrapText(title, 13, 210, 3);
      expect(lines.join('')).toBe(title);
      expect(Math.max(...lines.map((line) => textWidth(line, 13)))).toBeLessThanOrEqual(210);
    }
    expect(wrapText('x'.repeat(500), 13, 210, 3).at(-1)).toMatch(/…$/);
  });
});

describe.each(['right', 'down'] as const)('drops, growing %s', (direction) => {
  const project = withLayout(rootOf('fallback\n\tsequence A B\n\tC'), { direction });
  const scene = sceneOf(project);
  const item = (title: string) => scene.nodes.find(({ card }) => card.title === title)!;
  const middle = (title: string) => ({
    x: item(title).x + item(title).width / 2,
    y: item(title).y + item(title).height / 2,
  });
  const at = (point: Point) => ({ project, dialect: core, scene, point, slop: 6 });
  const drop = (type: string, point: Point) => planNewNode(at(point), createNode(core.nodeTypes.get(type)!))!;

  it('add to a node, go between siblings, insert on a wire or lie loose', () => {
    expect(rootShape(drop('fail', middle('Sequence')).apply!(project))).toBe(
      'fallback[sequence[A, B, fail], C]',
    );
    const between = { x: (middle('A').x + middle('B').x) / 2, y: (middle('A').y + middle('B').y) / 2 };
    expect(rootShape(drop('fail', between).apply!(project))).toBe('fallback[sequence[A, fail, B], C]');
    const onWire = pointOnCurve(curveBetween(item('Fallback'), item('C'), direction), 0.5);
    expect(rootShape(drop('not', onWire).apply!(project))).toBe('fallback[sequence[A, B], not[C]]');
    expect(drop('not', { x: -500, y: -500 }).apply!(project).trees[0]!.loose).toHaveLength(1);
    expect(drop('fail', middle('A'))).toMatchObject({ label: 'Too many children: A takes no children.' });
  });

  it('reorder a branch that is carried past a sibling, and otherwise only move it', () => {
    const drag = (across: number) => {
      const by = direction === 'right' ? { x: 0, y: across } : { x: across, y: 0 };
      const dragged = { branches: [item('C').node!], carried: new Set(branchItems(item('C'))) };
      return planMove(at({ x: middle('C').x + by.x, y: middle('C').y + by.y }), [item('C')], dragged, by)
        .apply!(project);
    };
    expect(rootShape(drag(-600))).toBe('fallback[C, sequence[A, B]]');
    const moved = drag(90);
    expect(moved.trees).toBe(project.trees);
    expect(turn(sceneOf(moved).byKey.get(item('C').key)!, direction).y).toBe(
      turn(item('C'), direction).y + 90,
    );
  });
});
