import type { ReactElement } from 'react';
import type { Character, World } from '../../model/world.ts';
import { type Body, FULL_HEALTH } from '../../simulation/world/state.ts';
import { textWidth } from '../session/scene/text-width.ts';

/** Softer shades for the commonest names. Any other colour is drawn as it is named. */
const SHADES = new Map(
  Object.entries({
    red: '#e5484d',
    blue: '#3e7bfa',
    green: '#30a46c',
    orange: '#f7861b',
    yellow: '#f5c518',
    purple: '#9a5cf0',
    teal: '#12a594',
    pink: '#e54d9b',
    brown: '#a9764b',
  }),
);

/** Anything but a plain name or hex code is gray, so that a project's text is never taken for a paint server. */
export function paintOf(colour: string): string {
  return (
    SHADES.get(colour.toLowerCase()) ??
    (/^#?\w+$/.test(colour) && CSS.supports('color', colour) ? colour : 'gray')
  );
}

function Shape({ character: { shape, radius }, body }: { character: Character; body: Body }): ReactElement {
  const fill = paintOf(body.colour);
  if (shape === 'circle') return <circle className="figure-shape" r={radius} fill={fill} />;
  if (shape === 'square')
    return (
      <rect
        className="figure-shape"
        x={-radius}
        y={-radius}
        width={2 * radius}
        height={2 * radius}
        rx={2}
        fill={fill}
      />
    );
  const { x, y } = body.facing;
  const points = `${1.3 * radius},0 ${-radius},${radius} ${-radius},${-radius}`;
  return (
    <polygon
      className="figure-shape"
      points={points}
      transform={`matrix(${x} ${y} ${-y} ${x} 0 0)`}
      fill={fill}
    />
  );
}

interface FigureProps {
  character: Character;
  body: Body;
  time: number;
  /** World units to a screen pixel, so that text stays one size. */
  unit: number;
  marked: boolean;
}

/** Just clear of the shape's corners. */
export function ringRadius({ shape, radius }: Character, unit: number): number {
  return radius * (shape === 'circle' ? 1 : Math.SQRT2) + 3 * unit;
}

const FLASH_SECONDS = 0.12;

export function Figure({ character, body, time, unit, marked }: FigureProps): ReactElement {
  const { radius } = character;
  const isHurt = time - (body.hurtAt ?? -Infinity) < FLASH_SECONDS;
  const bar = 22 * unit;
  return (
    <g
      transform={`translate(${body.x} ${body.y})`}
      opacity={body.downUntil === undefined ? 1 : 0.3}
      data-character={body.name}
      data-colour={body.colour}
    >
      <circle r={Math.max(radius, 11 * unit)} fill="transparent" />
      {marked && <circle className="figure-ring" r={ringRadius(character, unit)} />}
      <Shape character={character} body={isHurt ? { ...body, colour: 'white' } : body} />
      {body.health < FULL_HEALTH && (
        <g transform={`translate(${-bar / 2} ${-radius - 7 * unit})`}>
          <rect className="health-track" width={bar} height={3 * unit} />
          <rect
            className="health-left"
            width={(bar * Math.max(0, body.health)) / FULL_HEALTH}
            height={3 * unit}
          />
        </g>
      )}
    </g>
  );
}

/** Above the speaker or, at the world's top edge, below; and never past its sides. */
export function Speech({
  world,
  character,
  body,
  unit,
}: {
  world: World;
  character: Character;
  body: Body;
  unit: number;
}): ReactElement | null {
  if (!body.speech) return null;
  const [width, height] = [(textWidth(body.speech.text, 11) + 10) * unit, 18 * unit];
  const x = Math.max(0, Math.min(body.x - width / 2, world.width - width));
  const above = body.y - character.radius - 10 * unit - height;
  return (
    <g
      className="speech"
      transform={`translate(${x} ${above > 0 ? above : body.y + ringRadius(character, unit) + 14 * unit})`}
    >
      <rect width={width} height={height} rx={6 * unit} />
      <text x={width / 2} y={13 * unit} fontSize={11 * unit}>
        {body.speech.text}
      </text>
    </g>
  );
}
