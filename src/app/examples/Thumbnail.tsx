import type { ReactElement } from 'react';
import { dialectOf } from '../../dialects/loader.ts';
import { entryTree } from '../../model/lookup.ts';
import type { Project } from '../../model/project.ts';
import type { Character, World } from '../../model/world.ts';
import { buildScene } from '../session/scene/build-scene.ts';
import { boundsOf, grow } from '../session/scene/geometry.ts';
import { wirePath } from '../session/scene/wires.ts';
import { paintOf } from '../world/Figure.tsx';

/** Characters are drawn no smaller than this, to be seen at a thumbnail's size. */
const LEAST_RADIUS = 22;
const TREE_MARGIN = 40;

const OUTLINES: Readonly<Record<Character['shape'], ReactElement>> = {
  circle: <circle r={1} />,
  square: <rect x={-1} y={-1} width={2} height={2} rx={0.2} />,
  triangle: <path d="M0 -1.1 1.1 0.9H-1.1Z" />,
};

function WorldThumbnail({ world }: { world: World }): ReactElement {
  return (
    <svg viewBox={`0 0 ${world.width} ${world.height}`}>
      {world.characters.map(({ name, at, sight, colour, steered }) => (
        <circle
          key={name}
          cx={at.x}
          cy={at.y}
          r={steered ? 0 : sight}
          fill={paintOf(colour)}
          opacity={0.07}
        />
      ))}
      {world.walls.map(({ at, width, height }) => (
        <rect key={`${at.x} ${at.y}`} className="example-wall" {...at} width={width} height={height} rx={4} />
      ))}
      {world.waypoints.map(({ name, at }) => (
        <circle key={name} className="example-line" cx={at.x} cy={at.y} r={12} />
      ))}
      {world.characters.map(({ name, at, radius, shape, colour }) => (
        <g
          key={name}
          fill={paintOf(colour)}
          transform={`translate(${at.x} ${at.y}) scale(${Math.max(radius, LEAST_RADIUS)})`}
        >
          {OUTLINES[shape]}
        </g>
      ))}
    </svg>
  );
}

function TreeThumbnail({ project }: { project: Project }): ReactElement {
  const dialect = dialectOf(project);
  const { nodes, direction } = buildScene(project, entryTree(project, dialect)!.id, dialect);
  const frame = grow(boundsOf(nodes), TREE_MARGIN);
  return (
    <svg viewBox={`${frame.x} ${frame.y} ${frame.width} ${frame.height}`}>
      {nodes.map((node) => (
        <g key={node.key}>
          {node.parent && <path className="example-line" d={wirePath(node, direction)} />}
          <rect
            className="example-wall"
            x={node.x}
            y={node.y}
            width={node.width}
            height={node.height}
            rx={10}
          />
        </g>
      ))}
    </svg>
  );
}

/** The project's world as it starts or, if it has none, the outline of its entry tree. */
export function Thumbnail({ project }: { project: Project }): ReactElement {
  return project.world ? <WorldThumbnail world={project.world} /> : <TreeThumbnail project={project} />;
}
