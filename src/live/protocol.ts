import * as z from 'zod/mini';
import { TRIGGERS } from '../debugger/breakpoints.ts';
import { LIMITS, nestsWithin } from '../model/limits.ts';
import { RULE_TESTS } from '../model/rule.ts';
import { LINK_LIMITS } from './link.ts';

const name = z.string().check(z.maxLength(LINK_LIMITS.nameLength));
const text = z.string().check(z.maxLength(LINK_LIMITS.valueLength));
const node = z.int().check(z.gte(0), z.lt(LIMITS.nodes));
const nodeOrOutside = z.int().check(z.gte(-2), z.lt(LIMITS.nodes));
const clock = z.number().check(z.gte(0), z.lte(1e10));
const seconds = z.number().check(z.gte(0), z.lte(1e6));

const value = z
  .unknown()
  .check(
    z.refine(
      (json) =>
        json !== undefined && nestsWithin(json) && JSON.stringify(json).length <= LINK_LIMITS.valueLength,
    ),
  );

/** Stops at the first bad item: a fault for each of a flood of them would overflow the stack. Items are passed on as they came. */
function listOf<Item>(item: z.ZodMiniType<Item>, most: number = Infinity): z.ZodMiniType<Item[]> {
  return z.custom<Item[]>(
    (list) =>
      Array.isArray(list) && list.length <= most && list.every((one) => z.safeParse(item, one).success),
  );
}

const event = z.union([
  z.tuple([z.enum(['start', 'resume', 'R', 'S', 'F']), node]),
  z.tuple([z.literal('halt'), node, nodeOrOutside]),
  z.tuple([z.literal('write'), nodeOrOutside, name, value]),
  z.tuple([z.literal('delete'), nodeOrOutside, name]),
  z.tuple([z.literal('log'), nodeOrOutside, z.enum(['info', 'warning', 'error', 'fault', 'break']), text]),
  z.tuple([z.literal('timer'), node, z.number(), z.enum(['seconds', 'ticks']), z.boolean()]),
  z.tuple([z.literal('scores'), node, listOf(z.number(), LIMITS.nodes)]),
  z.tuple([z.literal('event'), name, value]),
]);

const agents = listOf(z.strictObject({ id: name, name, program: name }), LINK_LIMITS.agents);

const program = z.object({
  type: z.literal('program'),
  program: name,
  project: z.string(),
  dialect: z.optional(name),
  tasks: z.optional(listOf(name, LIMITS.nodes)),
});

const activities = listOf(
  z.object({
    tasks: listOf(name, LIMITS.nodes),
    running: z.boolean(),
    agents: listOf(name, LINK_LIMITS.agents),
  }),
  LINK_LIMITS.agents,
);

/** One that this Tickwood does not know is passed over. */
const can = z.optional(listOf(name, LINK_LIMITS.programs));

/** Unknown fields are dropped, so that a later minor addition does not break an older peer. */
export const fromGameSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('hello'), version: z.int(), name, can }),
  program,
  z.object({ type: z.literal('agents'), agents, note: z.optional(text) }),
  z.object({
    type: z.literal('watching'),
    agent: name,
    blackboard: listOf(z.tuple([name, value])),
    running: listOf(node),
    ended: z.optional(listOf(z.tuple([node, z.enum(['S', 'F'])]))),
    unwatched: z.optional(listOf(node)),
    time: z.optional(clock),
    gap: z.optional(z.boolean()),
    can,
  }),
  z.object({
    type: z.literal('changes'),
    changes: listOf(z.tuple([clock, node, z.enum(['R', 'S', 'F', 'I'])])),
    time: clock,
  }),
  z.object({ type: z.literal('events'), dt: z.optional(seconds), events: listOf(event) }),
  z.object({ type: z.literal('held'), node: z.optional(node) }),
  z.object({ type: z.literal('doing'), activities }),
  z.object({ type: z.literal('hit'), agent: name, id: z.int(), node: z.optional(node) }),
  z.object({ type: z.literal('released') }),
  z.object({ type: z.literal('ping') }),
  z.object({ type: z.literal('refused'), message: text }),
]);

const stop = z.strictObject({
  node: z.optional(node),
  on: z.optional(z.enum(TRIGGERS)),
  key: z.optional(name),
  condition: z.optional(z.string().check(z.maxLength(LIMITS.expressionLength))),
  skip: z.int().check(z.gte(0)),
});

const anyStop = z.extend(stop, { id: z.int(), program: name, names: listOf(z.tuple([name, name])) });

const rule = z.strictObject({
  id: z.int(),
  program: name,
  never: z.string(),
  tests: listOf(z.tuple([name, z.enum(RULE_TESTS), listOf(node)])),
  any: z.boolean(),
});

const toGame = [
  z.object({ type: z.literal('survey'), on: z.boolean() }),
  z.object({
    type: z.literal('anyStops'),
    stops: listOf(anyStop, LIMITS.nodes),
    rules: listOf(rule, LIMITS.nodes),
  }),
  z.object({ type: z.literal('watch'), agent: z.nullable(name) }),
  z.object({ type: z.literal('stops'), stops: listOf(stop, LIMITS.nodes) }),
  z.object({ type: z.enum(['hold', 'step', 'resume', 'pong']) }),
  z.object({ type: z.literal('set'), key: name, value }),
  z.object({ type: z.literal('send'), event: name, value }),
  z.object({ type: z.literal('force'), node, status: z.enum(['S', 'F']) }),
  z.object({ type: z.literal('edit'), program: name, project: z.string() }),
] as const;

export const fromEditorSchema = z.discriminatedUnion('type', [
  ...toGame,
  /** Later messages go to this game. */
  z.object({ type: z.literal('attach'), game: z.nullable(name) }),
]);

export type WireEvent = z.infer<typeof event>;
export type WireStop = z.infer<typeof stop>;
export type WireAnyStop = z.infer<typeof anyStop>;
export type WireRule = z.infer<typeof rule>;
export type Activity = z.infer<typeof activities>[number];
export type GameMessage = z.infer<typeof fromGameSchema>;
export type EditorMessage = z.infer<typeof fromEditorSchema>;
export type MessageToGame = z.infer<(typeof toGame)[number]> | { type: 'rejected'; message: string };

export interface GameListing {
  readonly id: string;
  readonly name: string;
  readonly agents: z.infer<typeof agents>;
  /** As the game said, if it did. */
  readonly can?: readonly string[];
  /** How it stands, in its own words. */
  readonly note?: string;
  /** Set for the robot that the command line names: whether an editor had attached to it when this was sent. */
  readonly robot?: 'free' | 'attached';
}

export type MessageToEditor =
  | Exclude<GameMessage, { type: 'hello' | 'agents' | 'doing' }>
  | { type: 'doing'; game: string; activities: readonly Activity[] }
  | { type: 'games'; games: readonly GameListing[] }
  /** Another editor has attached to the game. */
  | { type: 'displaced' };

/** The message in the text, or the reason why there is none. */
export function parseMessage<Message>(schema: z.ZodMiniType<Message>, json: string): Message | Error {
  let parsed: unknown;
  try {
    parsed = JSON.parse(json);
  } catch {
    return new Error('A message must be JSON.');
  }
  const { data, error } = z.safeParse(schema, parsed);
  return (
    data ?? new Error(`A message does not fit the protocol at "${error?.issues[0]?.path.join('.') ?? ''}".`)
  );
}
