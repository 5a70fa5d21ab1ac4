import { upsert } from '../../../model/edits/simulation.ts';
import { type Located, ancestorsOf, branchNodes, enabledChildren, nodesOf } from '../../../model/lookup.ts';
import { memoByIdentity } from '../../../model/memo.ts';
import { portValue } from '../../../model/ports.ts';
import type { Fix } from '../../../model/problem.ts';
import type { Project, Tree, TreeNode } from '../../../model/project.ts';
import { keyIn, parseInteger } from '../literals.ts';
import { typeOf } from '../node-set.ts';
import { WRAP_AROUND } from '../nodes/nav2.ts';
import { successCountOf } from '../nodes/parallels.ts';
import { builtInPort, declarationOf, scriptIn } from '../ports.ts';
import { isInRelease } from '../release.ts';
import { ScriptError } from '../script/parse.ts';
import { type NodeCheck, error, portFix, warning } from './finding.ts';
import { canSkip, passesSkipOn } from './skipping.ts';

const staysRunning: NodeCheck = ({ node, parent, type }) => {
  const isTickedAgain = !parent || !typeOf(parent.node)?.resetsSkippedChild;
  const affected = ['_onHalted', ...(isTickedAgain ? ['_failureIf', '_successIf', '_skipIf'] : [])];
  const name = affected.find((script) => portValue(node.ports, script));
  if (!name || !passesSkipOn(node) || type.rules?.skipsCleanly || type.idleAfterSkip) return [];
  const effect = name === '_onHalted' ? 'runs although nothing was interrupted' : 'is not tested again';
  return [
    warning(
      'stays-running',
      `When a skip from below passes through it, the library still counts it as running, so its ${name} ${effect}.`,
    ),
  ];
};

function isStateful(project: Project, node: TreeNode): boolean {
  return (
    node.type === 'Sleep' || (node.type === 'Action' && declarationOf(project, node)?.kind !== 'condition')
  );
}

function declareCondition(node: TreeNode): Fix {
  const name = node.name!;
  return {
    label: `Declare ${name} a condition`,
    apply(project) {
      const declared = { name, parameters: [], ...declarationOf(project, node), kind: 'condition' as const };
      return { ...project, tasks: upsert(project.tasks, (task) => task.name === name, declared) };
    },
  };
}

const branchCondition: NodeCheck = ({ node, type, project, version }) => {
  const [condition, , otherwise] = enabledChildren(node);
  if (!condition || (type.type !== 'IfThenElse' && type.type !== 'WhileDoElse')) return [];
  if (version === 4 && canSkip(condition))
    return [warning('skipped-condition', 'Its condition can be skipped, which makes the library throw.')];
  if (!isStateful(project, condition) || (type.type === 'IfThenElse' && otherwise)) return [];
  const when = type.type === 'IfThenElse' ? 'after it fails' : 'while a branch runs';
  const message = `The library does not reset the condition ${when}. If ${condition.name ?? condition.type} is a stateful action, it repeats its old result without running.`;
  const isInferred = condition.name && !declarationOf(project, condition);
  return [warning('replayed-condition', message, isInferred ? declareCondition(condition) : undefined)];
};

function canBeHalted(located: Located): boolean {
  return [located, ...ancestorsOf(located)].some(({ node, parent, position }) => {
    const above = parent && typeOf(parent.node);
    return (
      portValue(node.ports, '_while') || (above?.interrupts && (position > 0 || !above.neverHaltsFirstChild))
    );
  });
}

const stalePrecondition: NodeCheck = (subject) => {
  const { node, type, project } = subject;
  if (type.type !== 'Precondition') return [];
  const canRun = (below: TreeNode): boolean =>
    isStateful(project, below) || /^(SubTree|Delay)$/.test(below.type);
  const isSkipped = enabledChildren(node).some(canSkip);
  if (!isSkipped && !(canBeHalted(subject) && branchNodes(node).some(canRun))) return [];
  const cause = isSkipped ? 'its child is skipped' : 'it is halted';
  return [
    warning(
      'stale-precondition',
      `After ${cause}, the library remembers that its test passed, and can run its child while the test is false.`,
    ),
  ];
};

const parallelCounts: NodeCheck = ({ node, type }) => {
  const limit = { Parallel: 'failure_count', ParallelAll: 'max_failures' }[type.type];
  if (!limit) return [];
  if (parseInteger(portValue(node.ports, limit) ?? '') === 0)
    return [
      warning('zero-failures', `With ${limit} at 0, the library fails it even when every child succeeds.`),
    ];
  const children = enabledChildren(node);
  const needed = successCountOf(node);
  if (needed > children.length || needed <= children.filter((child) => !canSkip(child)).length) return [];
  return [
    warning(
      'parallel-stalls',
      'It needs a child that can be skipped, and stays running for as long as that one is. Only a negative success_count counts skips.',
    ),
  ];
};

const twoAsyncChildren: NodeCheck = ({ node }) =>
  node.type === 'ReactiveSequence' &&
  enabledChildren(node).filter(({ type }) => type === 'AsyncSequence').length > 1
    ? [
        error(
          'reactive-async',
          'The library refuses to load a ReactiveSequence with two AsyncSequence children.',
        ),
      ]
    : [];

const createdByScripts = memoByIdentity((tree: Tree): ReadonlySet<string> => {
  const statements = [...nodesOf(tree).values()].flatMap(({ node, live }) =>
    (live ? (node.ports ?? []) : []).flatMap((port) => {
      const script = builtInPort(typeOf(node), port.name)?.type === 'script' ? scriptIn(port) : [];
      return script instanceof ScriptError ? [] : script;
    }),
  );
  return new Set(
    statements.flatMap((term) => (term.kind === 'assignment' && term.operator === ':=' ? term.name : [])),
  );
});

const literalIntoUntyped: NodeCheck = ({ node, tree }) => {
  const [key = '', value = ''] = ['output_key', 'value'].map((name) => portValue(node.ports, name));
  if (node.type !== 'SetBlackboard' || keyIn('value', value) || !createdByScripts(tree).has(key)) return [];
  return [
    warning(
      'untyped-entry',
      `A script creates ${key}, so the library does not store this value, and throws the next time. Use a Script here too.`,
    ),
  ];
};

const lastChildFails: NodeCheck = ({ node, type, release }) => {
  const { name } = WRAP_AROUND;
  if (
    type.type !== 'RoundRobin' ||
    !isInRelease(WRAP_AROUND, release) ||
    portValue(node.ports, name) !== undefined
  )
    return [];
  return [
    warning(
      'last-child-fails',
      'Without wrap_around it fails even when its last child succeeds. Releases before Lyrical always wrap.',
      portFix(`Set ${name}`, node, name, 'true'),
    ),
  ];
};

const keptRetries: NodeCheck = ({ node, type }) =>
  type.type === 'RecoveryNode' && enabledChildren(node).slice(1).some(canSkip)
    ? [
        warning(
          'kept-retries',
          'When its second child is skipped it fails but keeps its count, so its next run has fewer retries.',
        ),
      ]
    : [];

/** Where BehaviorTree.CPP 4.10 or Nav2 does not do what the tree seems to say. */
export const LIBRARY_BUG_CHECKS: readonly NodeCheck[] = [
  staysRunning,
  branchCondition,
  stalePrecondition,
  parallelCounts,
  twoAsyncChildren,
  literalIntoUntyped,
  lastChildFails,
  keptRetries,
];
