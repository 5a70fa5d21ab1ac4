import { requoted } from './rename.ts';

/** Something that must not be true at the end of any tick. */
export interface Rule {
  readonly name: string;
  /** An expression over the blackboard and `RULE_TESTS`, such as `running('Attack') && health < 30`. */
  readonly never: string;
}

/** Each takes a task's name, a label or an id. `running` is about the end of the tick, and the others about any time in it. */
export const RULE_TESTS = ['running', 'succeeded', 'failed', 'halted'] as const;
export type RuleTest = (typeof RULE_TESTS)[number];

/** Matches texts too, so that a test's name inside one is passed over. As a constant, it would stay in games' bundles. */
function testPattern(): RegExp {
  const text = String.raw`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'`;
  return new RegExp(
    String.raw`${text}|(?<![\w$.\P{ASCII}])(${RULE_TESTS.join('|')})\s*\(\s*(${text})\s*\)`,
    'gu',
  );
}

/** The expression, with each test replaced. `replace` is given the node's name as it is written, in quotes. */
export function replaceTests(
  source: string,
  replace: (test: RuleTest, quoted: string, written: string) => string,
): string {
  return source.replaceAll(testPattern(), (written, test?: RuleTest, quoted?: string) =>
    test ? replace(test, quoted!, written) : written,
  );
}

/** The rules, following a task or a label that has another name now. */
export function followNodeName(rules: readonly Rule[], from: string, to: string): Rule[] {
  return rules.map((rule) => ({
    ...rule,
    never: replaceTests(rule.never, (test, quoted, written) =>
      quoted === requoted(from, quoted) ? `${test}(${requoted(to, quoted)})` : written,
    ),
  }));
}
