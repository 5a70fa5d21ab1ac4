// A recording file is gzipped JSON, one value a line: a header, then each setup followed by its ticks.
import * as z from 'zod/mini';
import { BY_USER, OUTSIDE } from '../../engine/events.ts';
import { Status } from '../../engine/status.ts';
import { behaviour } from '../../model/json/schema.ts';
import { nestsWithin } from '../../model/limits.ts';
import { WAS_SKIPPED } from '../frame.ts';

export const RECORDING_FORMAT = 'tickwood-recording';
/** The newest, for a run without ticks. Another is version 1 unless one of its ticks has `behaviours` or an `event`, or one of its projects is version 2. */
export const RECORDING_VERSION = 3;
export const RECORDING_EXTENSION = `.${RECORDING_FORMAT}`;

const piloted = z.object({
  task: z.string(),
  kind: z.literal('autopilot'),
  role: z.enum(['action', 'condition']),
});

export const MEGABYTE = 1024 * 1024;
export const RECORDING_LIMITS = {
  fileBytes: 200 * MEGABYTE,
  /** Both are in characters, once unpacked. */
  text: 500 * MEGABYTE,
  line: 48 * MEGABYTE,
} as const;
/** The memory for a run without ticks that comes from a file. It holds the largest log whole. */
export const TICKLESS_BYTES = 600 * MEGABYTE;

const between = (least: number, most = 2 ** 31): z.ZodMiniInt => z.int().check(z.gte(least), z.lte(most));
const [number, text, count] = [z.number(), z.string(), between(0)];
const seconds = number.check(z.gte(0));
const value = z.unknown().check(z.refine((json) => nestsWithin(json)));
const point = z.object({ x: number, y: number });

const body = z.object({
  name: text,
  ...point.shape,
  facing: point,
  colour: text,
  health: number,
  speech: z.optional(z.object({ text, until: number })),
  hurtAt: z.optional(number),
  downUntil: z.optional(number),
  goal: z.optional(point),
  stroll: z.optional(point),
  leg: z.optional(number),
  windUp: z.optional(number),
});

/** A null stands for the same as in the world before. */
const world = z.object({
  time: number,
  bodies: z.array(z.nullable(body)),
  shots: z.nullable(z.array(z.object({ ...point.shape, way: point, owner: text, damage: number }))),
  pointer: z.optional(point),
});
export type WorldJson = z.infer<typeof world>;

const timer = z.object({
  length: number,
  unit: z.enum(['seconds', 'ticks']),
  lingers: z.optional(z.boolean()),
});

const scored = z.object({ node: count, scores: z.array(number) });

/** A node's index, or a stand-in for one. */
const cause = between(BY_USER);

export const detailSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('timer'), node: count, timer }),
  z.object({ kind: z.literal('forced'), node: count }),
  z.object({ kind: z.literal('reason'), node: count, text }),
  z.object({ kind: z.literal('scores'), ...scored.shape }),
  z.object({ kind: z.literal('event'), node: z.literal(OUTSIDE), agent: count, name: text, value }),
  z.object({ kind: z.literal('world'), node: z.literal(OUTSIDE), state: world }),
  z.object({ kind: z.literal('halt'), node: count, by: between(OUTSIDE) }),
  z.object({ kind: z.literal('write'), node: cause, agent: count, key: text, value: z.optional(value) }),
  z.object({
    kind: z.literal('log'),
    node: cause,
    agent: count,
    level: z.enum(['info', 'warning', 'error', 'fault', 'break']),
    text,
  }),
]);

export const headerSchema = z.object({ firstTick: between(1), time: seconds, ticks: between(1) });

/** Who runs which trees from here on, and how things stand. */
export const setupSchema = z.object({
  /** The text of a project file. */
  project: text,
  cast: z
    .array(
      z.object({
        id: text,
        name: text,
        tree: text,
        /** The nodes that a game could not report on, by index in this agent's tree. */
        unwatched: z.optional(z.array(count)),
        hidesSkips: z.optional(z.literal(true)),
        board: z.array(z.object({ key: text, value, tick: count, writer: cause })),
      }),
    )
    .check(z.minLength(1)),
  statuses: z.array(between(0, Status.Failed)),
  touchedAt: z.array(count),
  halted: z.array(between(0, WAS_SKIPPED)),
  timers: z.array(z.object({ node: count, ...timer.shape, tick: count, time: seconds })),
  scores: z.optional(z.array(scored)),
  world: z.optional(world),
  tickless: z.optional(z.literal(true)),
  gap: z.optional(z.literal(true)),
});
export type SetupJson = z.infer<typeof setupSchema>;

/** Each event is a packed word or a detail. */
export const tickSchema = z.object({
  seconds,
  events: z.custom<unknown[]>(Array.isArray),
  /** In a run without ticks, by event: the microseconds since the slice began. */
  at: z.optional(z.custom<unknown[]>(Array.isArray)),
  /** After that many events, and until the next entry or setup, these replace the behaviours of the setup's project. */
  behaviours: z.optional(
    z.array(z.object({ after: count, replacing: z.array(z.union([behaviour, piloted])) })),
  ),
});
