import type { ReactElement } from 'react';
import { createPortal } from 'react-dom';
import { useScene, useViewport } from '../common/hooks.ts';
import type { Marker } from '../session/scene/drop-target.ts';
import { curvePath, grow } from '../session/scene/geometry.ts';
import { wirePath } from '../session/scene/wires.ts';
import { Icon } from '../ui/Icon.tsx';
import { useDrag } from './drag.ts';

function DropMarker({ marker }: { marker: Marker }): ReactElement {
  const { direction } = useScene();
  if (marker.kind === 'wire') return <path className="drop-wire" d={wirePath(marker.item, direction)} />;
  return (
    <rect
      className={`drop-${marker.kind}`}
      rx={marker.kind === 'node' ? 10 : 2}
      {...(marker.kind === 'node' ? grow(marker.item, 4) : marker.rect)}
    />
  );
}

/** Keeps the hint from running off the window's right edge. */
const HINT_WIDTH = 330;

/** Shows where a drag would land, and says so beside the pointer. */
export function DragOverlay(): ReactElement | null {
  const drag = useDrag((state) => state.drag);
  const { x, y, zoom } = useViewport();
  if (!drag) return null;
  const { plan, chip, pointer } = drag;
  const refused = plan && !plan.apply ? '' : undefined;
  return (
    <svg className="drag-overlay" data-refused={refused} aria-hidden>
      <g transform={`translate(${x} ${y}) scale(${zoom})`}>
        {plan?.marker && <DropMarker marker={plan.marker} />}
        {drag.wire && <path className="drag-wire" d={curvePath(drag.wire)} />}
        {drag.box && <rect className="select-box" {...drag.box} />}
      </g>
      {createPortal(
        <div
          className="drag-hint"
          style={{ left: Math.min(pointer.x, innerWidth - HINT_WIDTH), top: pointer.y }}
        >
          {chip && (
            <span className="drag-chip">
              <Icon name={chip.icon} />
              {chip.title}
            </span>
          )}
          {plan?.label && (
            <span className="drag-label" role="status" data-refused={refused}>
              {plan.label}
            </span>
          )}
        </div>,
        document.body,
      )}
    </svg>
  );
}
