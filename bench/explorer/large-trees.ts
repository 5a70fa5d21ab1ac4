// Generated trees of about 2,000 nodes.
import { advanceRandom, randomAt } from '../../src/engine/random.ts';
import type { Rule } from '../../src/model/rule.ts';
import type { TextFile } from '../../src/model/text-file.ts';

const SIZE = 2000;
const CHECKS = 512;

/** `#` stands for a number below 100, `%` for one below 8, and `$` for the node's own number. */
interface Grammar {
  readonly sequences: readonly string[];
  readonly fallbacks: readonly string[];
  readonly others: readonly string[];
  readonly decorators: readonly string[];
  readonly conditions: readonly string[];
  readonly actions: readonly string[];
  write(head: string, children: readonly string[], indent: string): string;
}

const PANDA: Grammar = {
  sequences: ['sequence', 'sequence', '@reactiveSequence'],
  fallbacks: ['fallback', 'fallback', '@reactiveFallback'],
  others: ['parallel', 'race', 'random'],
  decorators: ['not', 'mute', 'repeat 3', '@retry 2', '@timeout 2.0', '@cooldown 5.0'],
  conditions: ['IsSo$', 'IsSo$', '@check "k% < #"', '@check "k% > #"'],
  actions: ['Act$', 'Act$', 'Act$', 'Act$', 'Act$', 'Wait 0.5'],
  write: (head, children, indent) => `${indent}${head}\n${children.join('')}`,
};

const XML: Grammar = {
  sequences: ['Sequence', 'Sequence', 'ReactiveSequence'],
  fallbacks: ['Fallback', 'Fallback', 'ReactiveFallback'],
  others: ['Parallel', 'RoundRobin'],
  decorators: [
    'Inverter',
    'ForceSuccess',
    'Repeat num_cycles="3"',
    'RetryUntilSuccessful num_attempts="2"',
    'Timeout msec="2000"',
  ],
  conditions: ['IsSo$', 'IsSo$', 'ScriptCondition code="k% &lt; #"', 'ScriptCondition code="k% > #"'],
  actions: ['Act$', 'Act$', 'Act$', 'Act$', 'Act$ _skipIf="k% == #"', 'Sleep msec="500"'],
  write: (head, children) => `<${head}>\n${children.join('')}</${head.split(' ')[0]}>\n`,
};

/** Draws the parts of trees. */
class TreeMaker {
  readonly #grammar: Grammar;
  #state: number;
  #count = 0;

  constructor(grammar: Grammar, seed: number) {
    this.#grammar = grammar;
    this.#state = seed;
  }

  /** Any node anywhere, which leaves most of them dead. */
  anyhow(size = SIZE, indent = '\t'): string {
    const { sequences, fallbacks, others, decorators, conditions, actions } = this.#grammar;
    const inner = `${indent}\t`;
    if (size === 1) return this.#node([...conditions, ...actions], [], indent);
    if (size === 2 || (size < 200 && this.#below(6) === 0))
      return this.#node(decorators, [this.anyhow(size - 1, inner)], indent);
    return this.#node(
      [...sequences, ...fallbacks, ...others],
      this.#split(size - 1).map((part) => this.anyhow(part, inner)),
      indent,
    );
  }

  /** As people write them: choices among behaviours, each a condition and then steps or a further choice. */
  guarded(size = SIZE, indent = '\t'): string {
    const { sequences, fallbacks, others, decorators, conditions, actions } = this.#grammar;
    const [inner, deeper] = [`${indent}\t`, `${indent}\t\t`];
    if (size === 1) return this.#node(actions, [], indent);
    if (size === 2 || this.#below(8) === 0)
      return this.#node(decorators, [this.guarded(size - 1, inner)], indent);
    if (size < 8)
      return this.#node(
        [sequences[0]!, sequences[0]!, ...others],
        this.#split(size - 1).map((part) => this.guarded(part, inner)),
        indent,
      );
    const behaviour = (part: number): string =>
      part < 3
        ? this.guarded(part, inner)
        : this.#node(sequences, [this.#node(conditions, [], deeper), this.guarded(part - 2, deeper)], inner);
    return this.#node(fallbacks, this.#split(size - 1).map(behaviour), indent);
  }

  #below(limit: number): number {
    this.#state = advanceRandom(this.#state);
    return Math.floor(randomAt(this.#state) * limit);
  }

  #split(size: number): number[] {
    const width = Math.min(size, 2 + this.#below(5));
    return Array.from({ length: width }, (_, at) => Math.floor((size + at) / width));
  }

  #node(heads: readonly string[], children: readonly string[], indent: string): string {
    const head = heads[this.#below(heads.length)]!.replace('$', String(this.#count++))
      .replace('%', String(this.#below(8)))
      .replace('#', String(this.#below(100)));
    return this.#grammar.write(head, children, indent);
  }
}

/** Pairs of a check and its remedy, under a binary tree of one kind of composite. */
function checklist(composite: string, from = 0, count = CHECKS, indent = '\t'): string {
  const inner = `${indent}\t`;
  if (count === 1) return `${indent}fallback\n${inner}IsSafe${from}\n${inner}Remedy${from}\n`;
  const halves = [from, from + count / 2].map((first) => checklist(composite, first, count / 2, inner));
  return `${indent}${composite}\n${halves.join('')}`;
}

const CHECKLIST_RULES = [0, CHECKS / 2, CHECKS - 1].flatMap((at): Rule[] => [
  { name: `Holds ${at}`, never: `succeeded('IsSafe${at}') && succeeded('Remedy${at}')` },
  { name: `Breaks ${at}`, never: `failed('IsSafe${at}') && running('Remedy${at}')` },
]);

const script = (body: string): TextFile => ({ name: 'large.BT.txt', text: `tree("Root")\n${body}` });

const xml = (body: string): TextFile => ({
  name: 'large.xml',
  text: `<root BTCPP_format="4"><BehaviorTree ID="Main">\n${body}</BehaviorTree></root>\n`,
});

export const LARGE_TREES: readonly { name: string; file: TextFile; rules?: readonly Rule[] }[] = [
  { name: 'A checklist with 6 rules', file: script(checklist('sequence')), rules: CHECKLIST_RULES },
  { name: 'The same, in parallel', file: script(checklist('parallel')), rules: CHECKLIST_RULES },
  { name: 'Guarded behaviours', file: script(new TreeMaker(PANDA, 1).guarded()) },
  { name: 'The same, in XML', file: xml(new TreeMaker(XML, 1).guarded()) },
  { name: 'Any node anywhere', file: script(new TreeMaker(PANDA, 1).anyhow()) },
  { name: 'The same, in XML', file: xml(new TreeMaker(XML, 1).anyhow()) },
];
