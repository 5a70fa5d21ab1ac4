import { type ReactElement, useCallback } from 'react';
import { useBreakpoints, useEditor, useWatch } from '../common/hooks.ts';
import { lazyPart } from '../common/lazy-part.tsx';
import { Surface } from '../common/Surface.tsx';
import { useChangeMarks } from '../compare/marks.tsx';
import { useDeadReasons } from '../explorer/findings.ts';
import { markOf } from '../session/run/marks.ts';
import { selectionSet } from '../session/selection.ts';
import { type Painting, paintStatus, paintStructure } from './paint-scene.ts';

const PaintedChanges = lazyPart(() => import('./PaintedChanges.tsx'));

function StatusLayer({ painting }: { painting: Painting }): ReactElement {
  const watch = useWatch((state) => state.watch);
  const selection = useEditor((state) => state.selection);
  const breakpoints = useBreakpoints((state) => state.breakpoints);
  const paint = useCallback(
    (context: CanvasRenderingContext2D) =>
      paintStatus(context, painting, {
        markOf: ({ key }) => markOf(watch, key),
        selected: selectionSet(selection),
        breakpoints: new Set(breakpoints.flatMap(({ node }) => node ?? [])),
      }),
    [painting, watch, selection, breakpoints],
  );
  return <Surface className="painted" width={painting.width} height={painting.height} paint={paint} />;
}

/** The tree without any elements, for when it is too far away or too small for them. */
export function PaintedScene({ painting }: { painting: Painting }): ReactElement {
  const [dead, marks] = [useDeadReasons(), useChangeMarks()];
  const paint = useCallback(
    (context: CanvasRenderingContext2D) => paintStructure(context, painting, dead),
    [painting, dead],
  );
  return (
    <>
      <Surface className="painted" width={painting.width} height={painting.height} paint={paint} />
      {marks && <PaintedChanges painting={painting} marks={marks} />}
      <StatusLayer painting={painting} />
    </>
  );
}
