// Searches the runs that a game could cause in a project. See docs/explorer.md.
import { ruleProblem } from '../debugger/rules.ts';
import { withRunStubs } from '../debugger/simulated-run.ts';
import type { RunnableDialect } from '../engine/driver.ts';
import type { Instance } from '../engine/outline.ts';
import { allNodes } from '../model/lookup.ts';
import { Refusal } from '../model/problem.ts';
import type { Id, Project, Tree } from '../model/project.ts';
import { reachableTrees, referencesIn } from '../model/references.ts';
import type { Rule } from '../model/rule.ts';
import { runBlockers, validate } from '../model/validate.ts';
import { rolesOf } from '../model/world.ts';
import { runningAlone } from '../simulation/alone.ts';
import { guessedBehaviours } from '../simulation/stand-in-guess.ts';
import { CompiledTree } from './compiled-tree.ts';
import { TreeExplorer } from './tree-explorer.ts';

export type RuleVerdict = 'holds' | 'broken' | 'undecided';

/** Plain data. A node counts once, however many uses it has. Loose and disabled ones do not count. */
export interface Report {
  readonly nodes: number;
  readonly reached: number;
  readonly never: readonly { readonly node: Id; readonly reason: string }[];
  readonly undecided: readonly Id[];
  readonly rules: readonly { readonly name: string; readonly verdict: RuleVerdict }[];
}

/** Narrows an exploration to some uses of nodes, of which one is enough, or to a rule. */
export interface Aim {
  readonly node?: (instance: Instance) => boolean;
  readonly rule?: Rule;
}

/** With no time given, a search ends after this long, or sooner once it has gone a while without settling anything. */
const USUAL_SECONDS = 10;
const FRUITLESS_SECONDS = 1;
/** These levels are never cut short for want of gain, so that a slow machine settles what a fast one does with ease. */
const SURE_LEVELS = 2;

/** The trees that the project runs or, if it names none, those that no other runs. */
export function startingTrees(project: Project, dialect: RunnableDialect): Tree[] {
  const named = rolesOf(project, dialect).flatMap(({ tree }) => tree ?? []);
  return named.length > 0 ? [...new Set(named)] : topTrees(project, dialect);
}

/** The trees that no other runs. */
export function topTrees(project: Project, dialect: RunnableDialect): Tree[] {
  const run = new Set(
    project.trees.flatMap((tree) => referencesIn(project, tree, dialect).map(({ target }) => target)),
  );
  return project.trees.filter((tree) => !run.has(tree));
}

/** Throws a `Refusal` if the tree cannot run. */
export function compile(project: Project, dialect: RunnableDialect, tree: Tree): CompiledTree {
  const alone = runningAlone(project)(tree);
  const blockersOf = (of: Project): ReturnType<typeof runBlockers> =>
    runBlockers(of, dialect, validate(of, dialect));
  const blockers = blockersOf(alone);
  const guesses = guessedBehaviours(alone, dialect, blockers);
  const [blocker] = guesses.length > 0 ? blockersOf(withRunStubs(alone, guesses)) : blockers;
  if (blocker) throw new Refusal(`The tree cannot run. ${blocker.message}`);
  return new CompiledTree(project, dialect, tree, guesses);
}

export class Exploration {
  readonly project: Project;
  readonly dialect: RunnableDialect;
  readonly explorers: readonly TreeExplorer[];
  readonly #reached = new Set<Id>();
  readonly #broken = new Set<Rule>();
  #isAimMet = false;

  /** Throws a `Refusal` if a tree that the project runs has errors. */
  constructor(project: Project, dialect: RunnableDialect, aim?: Aim) {
    this.project = project;
    this.dialect = dialect;
    const trees = startingTrees(project, dialect);
    if (trees.length === 0 && project.trees.length > 0) throw new Refusal('There is no tree to start from.');
    this.explorers = trees.map((tree) => {
      const compiled = compile(project, dialect, tree);
      const explorer = new TreeExplorer(compiled, {
        node: (instance) =>
          aim ? !this.#isAimMet && !!aim.node?.(instance) : !this.#reached.has(instance.node.id),
        rule: ({ rule }) => (!aim || aim.rule === rule) && !this.#broken.has(rule),
      });
      explorer.search.onFind = (found) => {
        if (typeof found !== 'number') return void this.#broken.add(found.rule);
        this.#reached.add(compiled.outline[found]!.node.id);
        this.#isAimMet ||= !!aim?.node?.(compiled.outline[found]!);
      };
      return explorer;
    });
  }

  /** Works until all is settled or the time is up, and yields now and then. */
  *work(seconds?: number): Generator<undefined, void> {
    const end = performance.now() + 1000 * (seconds ?? USUAL_SECONDS);
    let [gains, lastGain] = [-1, 0];
    for (let isFirst = true; ; isFirst = false) {
      const open = this.explorers.filter(({ isSettled }) => !isSettled);
      const now = this.explorers.reduce((sum, explorer) => sum + explorer.gains, 0);
      if (now > gains) [gains, lastGain] = [now, performance.now()];
      const mayGiveUp = seconds === undefined && open.every(({ level }) => level >= SURE_LEVELS);
      const deadline = mayGiveUp ? Math.min(end, lastGain + 1000 * FRUITLESS_SECONDS) : end;
      if (open.length === 0 || (!isFirst && performance.now() >= deadline)) return;
      for (const explorer of open) yield* explorer.round(deadline);
    }
  }

  report(): Report {
    const { project, dialect, explorers } = this;
    const reasons = new Map<Id, string | undefined>();
    for (const explorer of explorers) {
      for (const { node, index } of explorer.tree.outline) {
        const reason = explorer.reasons[index];
        if (reason === undefined || !reasons.has(node.id)) reasons.set(node.id, reason);
      }
    }
    const starts = explorers.map(({ tree }) => tree.tree);
    const running = reachableTrees(project, starts, dialect);
    const from = new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(starts.map(({ name }) => name));
    const nodes = allNodes(project).filter(({ live }) => live);
    const missed = nodes
      .filter(({ node }) => !this.#reached.has(node.id))
      .map(({ node, tree }) => ({
        node: node.id,
        reason: running.has(tree) ? reasons.get(node.id) : `Nothing in ${from} runs the tree ${tree.name}.`,
      }));
    return {
      nodes: nodes.length,
      reached: nodes.length - missed.length,
      never: missed.flatMap(({ node, reason }) => (reason === undefined ? [] : { node, reason })),
      undecided: missed.flatMap(({ node, reason }) => (reason === undefined ? node : [])),
      rules: project.rules.map((rule) => ({ name: rule.name, verdict: this.#verdictOf(rule) })),
    };
  }

  #verdictOf(rule: Rule): RuleVerdict {
    if (this.#broken.has(rule)) return 'broken';
    const isProved = this.explorers.every(({ tree, proved }) =>
      tree.rules.every((bound) => bound.rule !== rule || proved.has(bound)),
    );
    return isProved && !ruleProblem(this.project, rule) ? 'holds' : 'undecided';
  }
}
