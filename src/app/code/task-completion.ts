import type { Completion, CompletionContext, CompletionResult } from '@codemirror/autocomplete';
import { completionPath } from '@codemirror/lang-javascript';
import { WORLD_FIELDS } from '../../simulation/sandbox/world-fields.ts';
import { WORLD_ACTIONS } from '../../simulation/world/actions.ts';

/** The names that a project gives to things, for completion inside quotes. */
export interface ProjectNames {
  readonly keys: readonly string[];
  readonly places: readonly string[];
}

/** Each entry is a name, with its parameters if it is a function, and a description. */
function described(entries: Readonly<Record<string, string>>): Completion[] {
  return Object.entries(entries).map(([signature, info]) => {
    const [label, detail] = signature.split(/(?=\()/);
    return { label: label!, detail, info, boost: 1 };
  });
}

const CONTROLS = described({
  'has(control)': 'Whether it holds a control, such as "Space", "A" or "Mouse0".',
});

const READY_MADE = [...WORLD_ACTIONS.values()].map(({ name, parameters, description }) => [
  `${name}(${parameters.map((parameter) => parameter.name).join(', ')})`,
  description,
]);

const TASK = described({
  isStarting: 'True on the first call of each run of the node.',
  args: "The node's arguments, as a list.",
  dt: 'Seconds since the tick before.',
  clock: 'Seconds since the run began.',
  state: "The node's own memory: an object of JSON data that lasts between calls.",
  blackboard: "The agent's shared memory: get, set, has and delete.",
  'random()': 'The next seeded number, from 0 up to 1.',
  'log(...values)': 'Writes a line to the log.',
  input: "The player's controls: held, down and up.",
  world: 'The arena and its ready-made tasks, if a character runs this tree.',
});

/** What may follow a name and a dot. Only the last name counts, so that `const { world } = task` works too. */
const MEMBERS = new Map<string | undefined, Completion[]>([
  [
    undefined,
    described({
      RUNNING: 'Return it to be called again on the next tick.',
      console: 'console.log writes a line to the log.',
      Math: "JavaScript's own, with a seeded Math.random.",
    }),
  ],
  ['task', TASK],
  [
    'blackboard',
    described({
      'get(key)': "A copy of the key's value, or null if it has none.",
      'set(key, value)': 'Stores JSON data under the key.',
      'has(key)': 'Whether the key is on the blackboard.',
      'delete(key)': 'Removes the key.',
    }),
  ],
  [
    'input',
    described({
      held: 'The Set of controls that are held now.',
      down: 'The Set of controls pressed since the tick before.',
      up: 'The Set of controls released since the tick before.',
    }),
  ],
  ['held', CONTROLS],
  ['down', CONTROLS],
  ['up', CONTROLS],
  ['world', described({ ...WORLD_FIELDS, ...Object.fromEntries(READY_MADE) })],
  ['console', described({ 'log(...values)': 'Writes a line to the log.' })],
  ['Math', Object.getOwnPropertyNames(Math).map((label) => ({ label }))],
]);

const QUOTED_ARGUMENT = /\b(blackboard|world)\.\w+\(\s*(['"`])([^'"`]*)$/;

export function completeTaskCode(
  context: CompletionContext,
  names: () => ProjectNames,
): CompletionResult | null {
  const quoted = QUOTED_ARGUMENT.exec(context.matchBefore(QUOTED_ARGUMENT)?.text ?? '');
  if (quoted) {
    const [, owner, quote, typed] = quoted;
    const options = names()[owner === 'world' ? 'places' : 'keys'].map((label) => ({
      label,
      apply: label.replaceAll('\\', '\\\\').replaceAll(quote!, `\\${quote}`),
    }));
    return { from: context.pos - typed!.length, options };
  }
  const found = completionPath(context);
  if (!found || (found.path.length === 0 && found.name === '' && !context.explicit)) return null;
  const options = MEMBERS.get(found.path.at(-1));
  // The path's name is the whole word, which may go on past the cursor.
  const { from } = context.matchBefore(/[\w$]*/)!;
  return options ? { from, options, validFor: /^\w*$/ } : null;
}
