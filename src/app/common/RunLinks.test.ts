import { createElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import { expect, test } from 'vitest';
import { recorded } from '../../debugger/testing/debug-run.ts';
import { rootOf } from '../../dialects/core/testing/rig.ts';
import { publishRun } from '../session/run/run-store.ts';
import { TickLink } from './RunLinks.tsx';

test('only a tick that is still recorded is a link', () => {
  const { run, playhead } = recorded(rootOf('Idle'), 400, 1);
  publishRun({ source: { kind: 'simulation', run, playhead } });
  const markup = (tick: number) =>
    renderToStaticMarkup(createElement(TickLink, { cursor: { tick, count: 0 } }));
  expect(markup(3)).toBe('tick 3');
  expect(markup(399)).toMatch(/^<button .*>tick 399</);
});
