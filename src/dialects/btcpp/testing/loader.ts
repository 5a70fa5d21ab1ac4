// What 3.8.8 and 4.10.0 refuse, stated on the XML alone. It shares only the two parsers with the checks, so as to test them.
// The robot registers each of its own nodes as its first use shows it, with every port that begins with a letter.
import { type Element, attributeOf, childrenTagged, descendants } from '../format/markup.ts';
import { parseMarkup } from '../format/parse.ts';
import type { Release } from '../release.ts';
import { ScriptError, parseScript } from '../script/parse.ts';

const cases = (count: number) => Array.from({ length: count }, (_, at) => `case_${at + 1}:text`).join(' ');

/** Each line has IDs, then their ports as name:type. A port marked "!" is needed at load. */
const BOTH = `Sequence,Fallback,ReactiveSequence,ReactiveFallback,IfThenElse,WhileDoElse,Inverter,ForceSuccess
ForceFailure,KeepRunningUntilFailure,AlwaysSuccess,AlwaysFailure,PipelineSequence,RoundRobin,SingleTrigger
GoalUpdatedController
Repeat num_cycles:int
RetryUntilSuccessful num_attempts:int
Timeout msec:unsigned
Delay delay_msec:unsigned
SetBlackboard output_key: value:
${[2, 3, 4, 5, 6].map((count) => `Switch${count} variable:text ${cases(count)}`).join('\n')}
RecoveryNode number_of_retries:int
RateController hz:double
DistanceController distance:double global_frame:text robot_base_frame:text
SpeedController min_rate:double max_rate:double min_speed:double max_speed:double
GoalUpdater input_goal:pose output_goal:pose
PathLongerOnApproach path:path prox_len:double length_factor:double`;
const HUMBLE = `${BOTH}
SequenceStar
Parallel success_threshold:int failure_threshold:int
BlackboardCheckInt,BlackboardCheckDouble,BlackboardCheckString,BlackboardCheckBool value_A: value_B: return_on_mismatch:status`;
const JAZZY = `${BOTH}
AsyncSequence,AsyncFallback,SequenceWithMemory
Parallel success_count:int failure_count:int
ParallelAll max_failures:int
TryCatch catch_on_halt:bool
RunOnce then_skip:bool
Sleep msec:unsigned
Script,ScriptCondition code:text!
Precondition if:text! else:status
UnsetBlackboard key:text
WasEntryUpdated,SkipUnlessUpdated,WaitValueUpdate entry:!
${['Int', 'Double', 'Bool'].map((kind) => `Loop${kind} queue:! if_empty:status value:${kind.toLowerCase()}`).join('\n')}
LoopString queue:! if_empty:status value:text
SpeedController,GoalUpdatedController goal:pose goals:goals`;
const KILTED = `${JAZZY}
GoalUpdater input_goals:goals output_goals:goals`;
const LYRICAL = `${KILTED}
NonblockingSequence
RoundRobin wrap_around:bool
PersistentSequence current_child_idx:int
PauseResumeController pause_service_name:text resume_service_name:text`;

function registry(table: string): Map<string, Map<string, string>> {
  const types = new Map<string, Map<string, string>>();
  for (const [ids, ...ports] of table.split('\n').map((line) => line.split(' ')))
    for (const id of ids!.split(','))
      types.set(
        id,
        new Map([...(types.get(id) ?? []), ...ports.map((port) => port.split(':') as [string, string])]),
      );
  return types;
}

const REGISTRIES = {
  humble: registry(HUMBLE),
  jazzy: registry(JAZZY),
  kilted: registry(KILTED),
  lyrical: registry(LYRICAL),
};
const NEVER_OWN = /^(NonblockingSequence|PersistentSequence|PauseResumeController)$/;
const NEEDS_ROS =
  /^(DistanceController|SpeedController|GoalUpdater|PathLongerOnApproach|PauseResumeController)$/;
const SCRIPTS = /^_(failureIf|successIf|skipIf|while|onSuccess|onFailure|post|onHalted)$/;
const BAD_ID = /^[Rr]oot$|[\s<>&"'/\\:*?|.]/;
const EXPLICIT = /^(Action|Condition|Control|Decorator)$/;

function converts(type: string | undefined, text: string): boolean {
  const whole = Number(/^-?\d+/.exec(text)?.[0]);
  if (type === 'int') return Math.abs(whole) < 2 ** 31;
  if (type === 'unsigned') return whole >= 0 && whole < 2 ** 32;
  if (type === 'double') return /^-?\.?\d/.test(text);
  return type !== 'bool' || /^(true|True|TRUE|1|false|False|FALSE|0)$/.test(text);
}

/** Gives the one record of a key's entry. */
type Board = (key: string) => { type?: string };

function newBoard(): Board {
  const entries = new Map<string, { type?: string }>();
  return (key) => entries.get(key) ?? entries.set(key, {}).get(key)!;
}

class Refused extends Error {}

function demand(holds: unknown, reason: string): asserts holds {
  if (!holds) throw new Refused(reason);
}

/** A node as the library builds it. A call has its tree's top node as its child. */
export interface Built {
  readonly id: string;
  readonly ports: Readonly<Record<string, string>>;
  readonly children: readonly Built[];
}

const live = ({ children }: Element) => children.filter(({ off }) => !off);
const idOf = (node: Element) => (EXPLICIT.test(node.tag) ? attributeOf(node, 'ID')! : node.tag);

function load(root: Element, release: Release, starts: readonly string[]): Built[] {
  const [isV4, types] = [release !== 'humble', REGISTRIES[release]];
  const trees = childrenTagged(root, 'BehaviorTree');
  const isCall = ({ tag }: Element) => tag === 'SubTree' || (tag === 'SubTreePlus' && !isV4);
  const below = (node: Element): Element[] => live(node).flatMap((child) => [child, ...below(child)]);
  const nodes = trees.flatMap(below).filter((node) => !isCall(node));
  const models = descendants(root).filter(
    (node) => node.tag === 'SubTree' && childrenTagged(root, 'TreeNodesModel')[0]?.children.includes(node),
  );
  demand(childrenTagged(root, 'TreeNodesModel').length < 2, 'two models');
  for (const tree of trees) {
    const id = attributeOf(tree, 'ID');
    demand(live(tree).length === 1, 'empty tree');
    if (isV4)
      demand(
        id
          ? !BAD_ID.test(id) && !types.has(id) && !nodes.some((node) => idOf(node) === id)
          : root.children.length === 1,
        'tree ID',
      );
  }
  for (const port of isV4 ? models.flatMap(({ children }) => children) : [])
    demand(!/[\s.:]|^name$/.test(attributeOf(port, 'name') ?? ''), 'port name');
  for (const node of nodes) {
    demand(types.has(idOf(node)) || !NEVER_OWN.test(idOf(node)), 'unknown node');
    demand(isV4 || idOf(node) !== 'RetryUntilSuccesful', 'old spelling');
    if (!isV4) continue;
    demand(
      !live(node).length === !live(nodes.find((first) => idOf(first) === idOf(node))!).length,
      'two kinds',
    );
    demand(
      EXPLICIT.test(node.tag) || (!BAD_ID.test(node.tag) && attributeOf(node, 'ID') === undefined),
      'compact form',
    );
    const tags = idOf(node) === 'ReactiveSequence' ? live(node).map(({ tag }) => tag) : [];
    demand(
      !tags.some((tag) => EXPLICIT.test(tag)) && tags.filter((tag) => tag === 'AsyncSequence').length < 2,
      'reactive child',
    );
  }

  const keyIn = (name: string, text: string) =>
    isV4 ? /^ *\{(.+)\} *$/.exec(text)?.[1]!.replace(/^=$/, name) : /^\$?\{(.+)\}$/.exec(text)?.[1];

  function open(call: Element, ports: Map<string, string>, outer: Board): Board {
    const flag = isV4 ? '_autoremap' : call.tag === 'SubTree' ? '__shared_blackboard' : '__autoremap';
    demand(converts('bool', ports.get(flag) ?? '0'), flag);
    const shares = /^[t1]/i.test(ports.get(flag) ?? '');
    const own = newBoard();
    if (flag === '__shared_blackboard')
      return shares ? outer : (key) => (ports.has(key) ? outer(ports.get(key)!) : own(key));
    const model =
      isV4 && !shares
        ? models.find((entry) => attributeOf(entry, 'ID') === attributeOf(call, 'ID'))
        : undefined;
    for (const port of model?.children ?? []) {
      const [name, preset] = [attributeOf(port, 'name'), attributeOf(port, 'default')];
      if (!name || ports.has(name)) continue;
      demand(preset, 'mandatory port');
      ports.set(name, preset);
    }
    for (const [name, text] of ports)
      own(name).type = !isV4
        ? ''
        : /^-?\d+$/.test(text)
          ? 'int'
          : /^-?\d+\.\d+$/.test(text)
            ? 'double'
            : 'text';
    return (key) => {
      if (isV4 && key.startsWith('@')) return outer(key);
      const alias = ports.has(key) ? keyIn(key, ports.get(key)!) : shares ? key : undefined;
      return alias === undefined ? own(key) : outer(alias);
    };
  }

  function build(node: Element, board: Board): Built {
    const id = idOf(node);
    const written = node.attributes.filter(({ name }) => !/^(ID|name|_description)$/.test(name));
    const ports = new Map(written.map(({ name, value }) => [name, value]));
    const parses = (text: string) => !(parseScript(text) instanceof ScriptError);
    for (const [name, text] of ports) demand(!isV4 || !SCRIPTS.test(name) || parses(text), 'script');
    const built = { id, ports: Object.fromEntries(ports) };
    if (isCall(node))
      return { ...built, children: [start(attributeOf(node, 'ID')!, open(node, ports, board))] };
    const declared = types.get(id);
    demand(!NEEDS_ROS.test(id) || board('node').type === 'ros', 'no ROS node');
    for (const [name, type] of declared ?? [])
      demand(!type.endsWith('!') || (name === 'entry' ? ports.get(name) : ports.has(name)), 'missing port');
    const typeOf = (name: string) =>
      declared ? declared.get(name)?.replace('!', '') : /^[a-z]/i.test(name) ? '' : undefined;
    const isLax = (name: string) => Number(!typeOf(name) || typeOf(name) === 'text');
    for (const [name, text] of [...ports].toSorted(([first], [second]) => isLax(first) - isLax(second))) {
      if (isV4 && !/^[a-z]/i.test(name)) continue;
      const type = typeOf(name);
      demand(type !== undefined, 'unknown port');
      demand(!isV4 || /^\{.+\}$/.test(text) || converts(type, text), 'literal');
      if (declared?.get(name) === 'text!') demand(parses(text), 'script');
      if (declared && name === 'queue' && !keyIn(name, text))
        demand(
          text.split(';').every((item) => !text || converts(declared.get('value'), item)),
          'queue',
        );
      const key = text === '=' ? name : keyIn(name, text);
      if (key === undefined) continue;
      const first = (board(key).type ??= type);
      demand(!first || !type || first === type || first === 'text', 'two types');
    }
    return { ...built, children: live(node).map((child) => build(child, board)) };
  }

  function start(name: string, board: Board): Built {
    return build(live(trees.find((tree) => (attributeOf(tree, 'ID') ?? name) === name)!)[0]!, board);
  }

  return starts.map((name) => {
    const top = newBoard();
    top('node').type = 'ros';
    return start(name, (key) => top(isV4 ? key.replace(/^@/, '') : key));
  });
}

/** The trees as a robot of that release builds them, or why it refuses. Calls must name trees that are there, with no cycle. */
export function loadAs(release: Release, text: string, starts: readonly string[]): Built[] | string {
  try {
    return load(parseMarkup({ name: 'saved.xml', text }).root, release, starts);
  } catch (error) {
    if (error instanceof Refused) return error.message;
    throw error;
  }
}
