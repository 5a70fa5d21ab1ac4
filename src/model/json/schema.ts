import * as z from 'zod/mini';
import { ARGUMENT_KINDS, INT_RANGE } from '../argument.ts';
import { LIMITS, nestsWithin } from '../limits.ts';
import { type Id, type Json, KEY_TYPES } from '../project.ts';
import { ANCHOR_EVENTS, EXPECTED_STATUSES, SEED_RANGE } from '../scenario.ts';
import { CHARACTER_SHAPES } from '../world.ts';
import { JSON_FORMAT, JSON_VERSION, describeBadArgument } from './header.ts';
import type { NodeJson } from './trees.ts';

/** Titles and descriptions for the published JSON Schema. */
export const notes = z.registry<{ id?: string; title?: string; description?: string }>();

function described<Schema extends z.ZodMiniType>(description: string, schema: Schema, id?: string): Schema {
  notes.add(schema as z.ZodMiniType, { id, description });
  return schema;
}

const FAULTS_KEPT = 8;

/** Drops all but the first faults: only one is shown, and a flood of them overflows zod's stack. */
function keepFirstFaults({ issues }: z.core.ParsePayload): false {
  issues.splice(FAULTS_KEPT);
  return false;
}

function array<Item extends z.ZodMiniType>(item: Item): z.ZodMiniArray<Item> {
  return z.array(item).check(z.refine(() => true, { when: keepFirstFaults }));
}

function list<Item extends z.ZodMiniType>(item: Item): z.ZodMiniDefault<z.ZodMiniArray<Item>> {
  return z._default(array(item), () => []);
}

const text = z.string();
const optionalText = z.optional(text);
const flag = z.optional(z.boolean());
const id = z.string().check(z.minLength(1, 'An id cannot be empty.')) as unknown as z.ZodMiniType<Id>;
const point = z.strictObject({ x: z.number(), y: z.number() });

const notAnInt = `An int is a whole number from ${INT_RANGE.min} to ${INT_RANGE.max}. Use "float" for others.`;
const int = z.int32(notAnInt);

const argument = described(
  'Numbers are tagged, because a whole number and a decimal can mean different things.',
  z.union(
    [
      text,
      z.boolean(),
      z.strictObject({ int }),
      z.strictObject({ float: z.number() }),
      z.strictObject({ enum: text }),
      z.strictObject({ key: described('Read from the blackboard at each call.', z.string()) }),
    ],
    { error: ({ input }) => describeBadArgument(input) },
  ),
  'argument',
);

/** Taken as it is, not copied, so that a field named `__proto__` survives. */
const value = z.unknown().check(
  z.refine((json) => json !== undefined, '"value" is missing.'),
  z.refine(
    (json) => nestsWithin(json, LIMITS.valueNesting),
    `The value is nested deeper than the limit of ${LIMITS.valueNesting} levels.`,
  ),
) as z.ZodMiniType<Json>;

function filled<Item extends z.ZodMiniType>(item: Item): z.ZodMiniArray<Item> {
  return array(item).check(z.minLength(1, 'Leave an empty list out.'));
}

/** An empty list is read as none. */
function unlessEmpty<Item extends z.ZodMiniType>(item: Item): z.ZodMiniType<z.output<Item>[] | undefined> {
  return z.pipe(
    array(item),
    z.transform((items) => (items.length > 0 ? items : undefined)),
  );
}

const portList = filled(z.strictObject({ name: text, value: text }));
const portValues = z.optional(portList);

const node: z.ZodMiniType<NodeJson> = described(
  'A node. Its children run in the order given.',
  z.strictObject({
    id: z.optional(id),
    type: described("One of the dialect's node types.", z.string()),
    name: described('The task that it calls, or the tree that it runs.', z.optional(text)),
    label: optionalText,
    comment: optionalText,
    disabled: described('The branch is kept, but runs as if it had been deleted.', z.optional(z.boolean())),
    args: z.optional(array(argument)),
    ports: portValues,
    original: described(
      'Version 2. What its scene said of it, kept while it is outside the scene.',
      z.optional(text),
    ),
    children: z.optional(array(z.lazy(() => node))),
  }),
  'node',
);

const parameter = z.strictObject({ name: text, kind: z.enum(ARGUMENT_KINDS), default: z.optional(argument) });
const keyValue = z.strictObject({ key: text, value });

const tree = z.strictObject({
  id: z.optional(id),
  name: text,
  parameters: described(
    'Version 2. What a reference passes, by position.',
    z.optional(unlessEmpty(parameter)),
  ),
  locals: described(
    'Version 2. Keys that belong to one reference, and start afresh with it.',
    z.optional(unlessEmpty(keyValue)),
  ),
  root: z.optional(z.nullable(node)),
  loose: described('Branches parked on the canvas: neither checked nor run.', z.optional(array(node))),
});

const task = z.strictObject({
  name: text,
  kind: z._default(z.enum(['action', 'condition', 'composite', 'decorator', 'tree']), 'action'),
  description: optionalText,
  parameters: list(parameter),
  writes: described("Version 2. The keys that the game's code for it writes.", z.optional(unlessEmpty(text))),
  ports: z.optional(
    array(
      z.strictObject({
        name: text,
        direction: z.optional(z.enum(['in', 'out', 'inout'])),
        type: optionalText,
        default: optionalText,
        description: optionalText,
      }),
    ),
  ),
});

const within = (least: number, most: number): z.ZodMiniNumber =>
  z
    .number()
    .check(
      z.gte(least, `It must be from ${least} to ${most}.`),
      z.lte(most, `It must be from ${least} to ${most}.`),
    );

const stubFields = {
  task: text,
  node: described('Version 2. The one use of the task that it is for.', z.optional(id)),
  writes: described(
    'Version 2. What it writes each time that it succeeds.',
    z.optional(
      filled(
        z.union(
          [z.strictObject({ port: text, value }), z.strictObject({ key: text, value })],
          'A write has a "value", and either a "port" or a "key".',
        ),
      ),
    ),
    'writes',
  ),
};

export const behaviour = z.discriminatedUnion(
  'kind',
  [
    z.strictObject({
      ...stubFields,
      kind: z.literal('pattern'),
      results: described(
        "The task's n-th call gives the n-th letter, cycling.",
        z.string().check(z.regex(/^[RSF]+$/, 'Results are the letters R, S and F, such as "RRS".')),
      ),
    }),
    z.strictObject({
      ...stubFields,
      kind: z.literal('timed'),
      seconds: within(0, Number.MAX_SAFE_INTEGER),
      result: z._default(z.enum(['S', 'F']), 'S'),
    }),
    z.strictObject({
      task: text,
      kind: z.literal('actsLike'),
      type: text,
      ports: described("Version 2. Values for that type's ports.", z.optional(portList)),
    }),
    z.strictObject({ ...stubFields, kind: z.literal('chance'), chance: within(0, 1) }),
    z.strictObject({ ...stubFields, kind: z.literal('expression'), expression: text }),
    z.strictObject({
      task: text,
      kind: z.literal('code'),
      code: z
        .string()
        .check(
          z.maxLength(
            LIMITS.codeLength,
            `The code is longer than the limit of ${LIMITS.codeLength} characters.`,
          ),
        ),
    }),
    z.strictObject({ task: text, kind: z.literal('world'), action: text, args: list(argument) }),
  ],
  'Its "kind" must be pattern, timed, chance, expression, code, world or actsLike.',
);

notes.add(behaviour, { id: 'behaviour' });

const declaredKey = z.strictObject({
  key: text,
  value,
  description: described('Version 2.', z.optional(text)),
  type: described('Version 2. A key of any type may also hold null.', z.optional(z.enum(KEY_TYPES))),
  oneOf: described('Version 2. The texts that it may hold.', z.optional(unlessEmpty(text))),
  team: described(
    'Version 2. It has one value for all agents of a team.',
    z.optional(
      z.pipe(
        z.boolean(),
        z.transform((isShared) => isShared || undefined),
      ),
    ),
  ),
});

const size = within(1, LIMITS.worldUnits);
const amount = within(0, LIMITS.worldUnits);
const place = z.strictObject({ x: amount, y: amount });

function things<Item extends z.ZodMiniType>(
  noun: string,
  item: Item,
): z.ZodMiniDefault<z.ZodMiniArray<Item>> {
  return z._default(
    array(item).check(
      z.maxLength(LIMITS.worldThings, `The world has more than the limit of ${LIMITS.worldThings} ${noun}.`),
    ),
    () => [],
  );
}

const character = z.strictObject({
  name: text,
  shape: z._default(z.enum(CHARACTER_SHAPES), 'circle'),
  colour: z._default(text, 'orange'),
  at: place,
  radius: z._default(size, 12),
  speed: z._default(amount, 100),
  sight: z._default(amount, 0),
  team: optionalText,
  tree: optionalText,
  steered: flag,
  blackboard: list(keyValue),
});

const world = z
  .strictObject({
    width: size,
    height: size,
    characters: things('characters', character),
    waypoints: things('waypoints', z.strictObject({ name: text, at: place })),
    walls: things('walls', z.strictObject({ at: place, width: size, height: size })),
  })
  .check(
    z.refine(({ characters, waypoints }) => {
      const names = [...characters, ...waypoints].map(({ name }) => name);
      return new Set(names).size === names.length;
    }, 'Two characters or waypoints have the same name.'),
  );

function wholeWithin(least: number, most: number): z.ZodMiniNumber {
  return within(least, most).check(z.refine(Number.isInteger, 'It must be a whole number.'));
}

const tick = wholeWithin(1, LIMITS.scenarioTicks);
const reference = { agent: optionalText, node: id, via: z.optional(array(id)) };
const occurrence = { ...reference, nth: z.optional(wholeWithin(1, Number.MAX_SAFE_INTEGER)) };
const anchor = z.optional(
  described(
    'A point inside the tick.',
    z.strictObject({ on: z.enum(ANCHOR_EVENTS), ...occurrence }),
    'anchor',
  ),
);

const input = z.discriminatedUnion(
  'kind',
  [
    z.strictObject({
      tick,
      kind: z.literal('write'),
      agent: optionalText,
      key: text,
      value: z.optional(value),
      anchor,
    }),
    z.strictObject({ tick, kind: z.literal('stub'), stub: behaviour, anchor }),
    z.strictObject({
      tick,
      kind: z.literal('force'),
      ...occurrence,
      status: z.enum(['succeeded', 'failed']),
    }),
    z.strictObject({
      tick,
      kind: z.literal('chance'),
      agent: optionalText,
      draws: described(
        "Version 2. The tick's first random numbers.",
        array(within(0, 1).check(z.lt(1, 'It must be below 1.'))),
      ),
    }),
    z.strictObject({
      tick,
      kind: z.literal('event'),
      agent: optionalText,
      event: described('Version 2. The agent sees it throughout the tick.', z.string()),
      value: z.optional(value),
    }),
    z.strictObject({ tick, kind: z.literal('controls'), held: list(text), pointer: z.optional(point) }),
  ],
  'Its "kind" must be write, stub, force, chance, event or controls.',
);

const expectation = z.discriminatedUnion(
  'kind',
  [
    z.strictObject({
      tick,
      when: z._default(z.enum(['at', 'by', 'then']), 'at'),
      kind: z.literal('status'),
      ...reference,
      status: z.enum(EXPECTED_STATUSES),
    }),
    z.strictObject({ tick, kind: z.literal('never'), ...reference }),
    z.strictObject({
      tick,
      when: z._default(z.enum(['at', 'by']), 'at'),
      kind: z.literal('blackboard'),
      agent: optionalText,
      expression: text,
    }),
  ],
  'Its "kind" must be status, never or blackboard.',
);

const scenario = z.strictObject({
  name: text,
  seed: z._default(wholeWithin(SEED_RANGE.min, SEED_RANGE.max), 1),
  tree: described(
    'Version 2. A tree that runs alone, in place of the entry and without the world.',
    z.optional(text),
  ),
  stubs: described("They replace the project's behaviours of the same tasks.", list(behaviour)),
  inputs: list(input),
  expectations: list(expectation),
});

const layout = z.strictObject({
  direction: z.optional(z.enum(['right', 'down'])),
  nodes: list(z.strictObject({ id, at: z.optional(point), folded: flag, expanded: flag })),
  notes: list(z.strictObject({ id, tree: id, at: point, text })),
});

/** A section with a default is optional in the file and goes into the `Project` as it is. */
export const projectSchema = z.strictObject({
  $schema: optionalText,
  format: z.literal(JSON_FORMAT),
  version: z.literal([1, JSON_VERSION]),
  dialect: described('Whose nodes the trees use. Without it, "core".', z.optional(text)),
  name: optionalText,
  entry: described("The tree that runs. Without it, the dialect's default.", z.optional(text)),
  scripts: described('The scripts that this file is the companion of.', list(text)),
  settings: portValues,
  trees: array(tree),
  text: described(
    'Version 2. The lines of the script view, kept for their comments. The trees outrank them.',
    z.optional(array(text)),
  ),
  parked: described(
    'The loose branches of trees that this file does not define.',
    list(z.strictObject({ name: text, loose: array(node) })),
  ),
  tasks: described("Declarations of the game's own tasks.", list(task)),
  blackboard: described('The values when a run begins.', list(declaredKey)),
  behaviours: described('What tasks do in simulation.', list(behaviour)),
  world: described('An arena to simulate in. A game ignores it.', z.optional(world)),
  scenarios: described('Tests of the trees. A game ignores them.', list(scenario)),
  rules: described(
    'Version 2. What must never be true at the end of a tick. A game ignores them.',
    list(z.strictObject({ name: text, never: text })),
  ),
  remembered: described('Trees that this file does not define, as its other keys know them.', list(tree)),
  layout: described('Positions, folds and notes. A game ignores them.', z.prefault(layout, {})),
});

notes.add(projectSchema, { title: 'Tickwood project' });

export type ProjectJson = z.output<typeof projectSchema>;
