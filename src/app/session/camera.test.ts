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
