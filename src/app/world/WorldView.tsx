import { type ReactElement, useLayoutEffect, useRef, useState } from 'react';
import type { Thing } from '../../model/edits/world.ts';
import type { World } from '../../model/world.ts';
import { renameDeclarations } from '../../simulation/renaming/declarations.ts';
import { renameInWorldState } from '../../simulation/renaming/run-renames.ts';
import { type WorldState, startingState, stateAfterEdit } from '../../simulation/world/state.ts';
import { useInspected, useProject, useRun } from '../common/hooks.ts';
import { watchedAgent } from '../session/run/marks.ts';
import { latestName, renamesSince } from '../session/run/renames.ts';
import { runStore } from '../session/run/run-store.ts';
import { Figure, Speech, paintOf, ringRadius } from './Figure.tsx';
import { NAME_SIZE, placeNames } from './name-places.ts';
import { onGroundDown, onHover, onThingDown } from './world-gestures.ts';

const WAYPOINT_NAME_Y = -10;

/** The world at the cursor. Edits that the run has not yet taken on are shown already, where it would take them on next. */
function useMoment(edited: World): { world: World; state: WorldState } {
  useRun((run) => run.revision);
  const { blackboard } = useProject();
  const playhead = runStore.getState().source?.playhead;
  if (!playhead?.frame.setup.project.world || !playhead.frame.world)
    return { world: edited, state: startingState(edited, blackboard) };
  const renames = renamesSince();
  const world = renames.reduce(renameDeclarations, playhead.frame.setup.project).world!;
  const state = renames.reduce(renameInWorldState, playhead.frame.world);
  const isLatest = playhead.cursor.tick === playhead.recording.lastTick;
  return isLatest && world !== edited
    ? { world: edited, state: stateAfterEdit(state, world, edited) }
    : { world, state };
}

export function WorldView({ world: edited }: { world: World }): ReactElement {
  const { world, state } = useMoment(edited);
  const inspected = useInspected((current) =>
    current.inspected?.kind === 'thing' ? current.inspected : undefined,
  );
  const svg = useRef<SVGSVGElement>(null);
  const [size, setSize] = useState({ width: 1, height: 1 });
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setSize(entry!.contentRect));
    observer.observe(svg.current!.parentElement!);
    return () => observer.disconnect();
  }, []);
  const unit = Math.max(world.width / (size.width || 1), world.height / (size.height || 1));
  const isInspected = ({ list, position }: Thing): boolean =>
    inspected?.list === list && inspected.position === position;
  const watched = latestName(watchedAgent()?.member.id ?? '');
  const figures = world.characters.map((character, position) => ({
    character,
    body: state.bodies[position]!,
    thing: { list: 'characters', position } as const,
  }));
  const names = placeNames(
    figures.map(({ character, body }) => ({
      text: body.name,
      x: body.x / unit,
      y: body.y / unit,
      clearance: ringRadius(character, unit) / unit,
    })),
    world.waypoints.map(({ name, at }) => ({ text: name, x: at.x / unit, y: at.y / unit + WAYPOINT_NAME_Y })),
    world.height / unit,
  );

  return (
    <svg
      ref={svg}
      viewBox={`0 0 ${world.width} ${world.height}`}
      onPointerDown={onGroundDown}
      onPointerMove={onHover}
      onContextMenu={(event) => event.preventDefault()}
    >
      <rect className="ground" width={world.width} height={world.height} />
      <svg width={world.width} height={world.height} pointerEvents="none">
        {figures.map(
          ({ character, body }) =>
            character.sight > 0 && (
              <circle
                key={body.name}
                className="sight"
                cx={body.x}
                cy={body.y}
                r={character.sight}
                color={paintOf(body.colour)}
              />
            ),
        )}
      </svg>
      {world.walls.map(({ at, width, height }, position) => {
        const thing = { list: 'walls', position } as const;
        return (
          <rect
            key={position}
            className={isInspected(thing) ? 'wall chosen' : 'wall'}
            {...at}
            width={width}
            height={height}
            onPointerDown={(event) => onThingDown(event, thing, at)}
          />
        );
      })}
      {world.waypoints.map(({ name, at }, position) => {
        const thing = { list: 'waypoints', position } as const;
        return (
          <g
            key={name}
            className={isInspected(thing) ? 'waypoint chosen' : 'waypoint'}
            transform={`translate(${at.x} ${at.y}) scale(${unit})`}
            data-waypoint={name}
            onPointerDown={(event) => onThingDown(event, thing, at)}
          >
            <circle r={4} />
            <text y={WAYPOINT_NAME_Y} fontSize={NAME_SIZE}>
              {name}
            </text>
          </g>
        );
      })}
      {figures.map(({ character, body, thing }) => (
        <g key={body.name} className="figure" onPointerDown={(event) => onThingDown(event, thing, body)}>
          <Figure
            character={character}
            body={body}
            time={state.time}
            unit={unit}
            marked={isInspected(thing) || (!inspected && watched === body.name)}
          />
        </g>
      ))}
      <g transform={`scale(${unit})`} fontSize={NAME_SIZE}>
        {names.map(({ text, x, y }) => (
          <text key={text} x={x} y={y}>
            {text}
          </text>
        ))}
      </g>
      {state.shots.map(({ x, y }, position) => (
        <circle key={position} className="shot" cx={x} cy={y} r={2 * unit} />
      ))}
      {figures.map(({ character, body }) => (
        <Speech key={body.name} world={world} character={character} body={body} unit={unit} />
      ))}
    </svg>
  );
}
