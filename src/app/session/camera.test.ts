import { expect, test } from 'vitest';
import {
  MINIMAP,
  clearOfMinimap,
  currentViewport,
  fitRect,
  panBy,
  resizeCamera,
  revealRect,
  setViewport,
  toScreen,
} from './camera.ts';
import { MARGINS } from './scene/fit-tree.ts';
import { overlaps } from './scene/geometry.ts';

const TREE = { x: 0, y: 0, width: 1000, height: 1000 };

test('a tree that shrank with the canvas grows back, unless the user has moved the view since', () => {
  resizeCamera(900, 600, TREE);
  fitRect(TREE);
  const fitted = currentViewport();
  resizeCamera(900, 400, TREE);
  const { zoom } = currentViewport();
  expect(zoom).toBeLessThan(fitted.zoom);
  resizeCamera(900, 600, TREE);
  expect(currentViewport()).toEqual(fitted);

  resizeCamera(900, 400, TREE);
  panBy(1, 0);
  resizeCamera(900, 600, TREE);
  expect(currentViewport().zoom).toBe(zoom);
});

test('a node that is brought into view does not end under the minimap', () => {
  const node = { x: 2000, y: 2000, width: 160, height: 40 };
  const minimap = {
    ...MINIMAP,
    x: 900 - MINIMAP.right - MINIMAP.width,
    y: 600 - MINIMAP.bottom - MINIMAP.height,
  };
  resizeCamera(900, 600, TREE);
  setViewport({ x: 0, y: 0, zoom: 1 });
  revealRect(node);
  expect(overlaps(toScreen(node, currentViewport()), minimap)).toBe(true);
  clearOfMinimap(node);
  expect(overlaps(toScreen(node, currentViewport()), minimap)).toBe(false);
});

test('a tree that shrinks with the canvas stays clear of the controls', () => {
  resizeCamera(900, 600, TREE, true);
  fitRect(TREE, true);
  resizeCamera(900, 400, TREE, true);
  const { y, height } = toScreen(TREE, currentViewport());
  expect(y + height).toBeCloseTo(400 - MARGINS.packed.bottom);
});

test('the start of a branch that is taller than the canvas stays in view', () => {
  resizeCamera(900, 600, TREE);
  setViewport({ x: 0, y: 0, zoom: 1 });
  const branch = { x: 100, y: 400, width: 200, height: 2000 };
  revealRect(branch);
  expect(toScreen(branch, currentViewport()).y).toBeGreaterThan(0);
});

test('a node under the controls is brought out', () => {
  resizeCamera(900, 600, TREE);
  setViewport({ x: 0, y: 0, zoom: 1 });
  const node = { x: 100, y: 565, width: 160, height: 22 };
  revealRect(node);
  expect(toScreen(node, currentViewport()).y).toBeLessThan(530);
});
