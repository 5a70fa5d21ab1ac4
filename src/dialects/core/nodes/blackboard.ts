import type { Agent } from '../../../engine/agent.ts';
import type { NodeLogic, BuildContext } from '../../../engine/node-logic.ts';
import { compileExpression, expressionFault } from '../../../engine/expression.ts';
import { writePath } from '../../../engine/fields.ts';
import { ExpressionError, isTruthy } from '../../../engine/operators.ts';
import { Status } from '../../../engine/status.ts';
import type { Argument } from '../../../model/argument.ts';
import type { Parameter } from '../../../model/node-type.ts';
import { onlySucceeds } from './endings.ts';
import { LEAF } from './parts.ts';
import { type NodeRules, withEditorFields } from './record.ts';

/** Evaluates the node's last argument and hands the value on. An error fails the node and is reported. */
function evaluating({ instance }: BuildContext, use: (agent: Agent, value: unknown) => Status): NodeLogic {
  const source = instance.args.at(-1) as string;
  const { evaluate } = compileExpression(source);
  return {
    tick(agent) {
      agent.node = instance.index;
      try {
        return use(agent, evaluate(agent.blackboard));
      } catch (error) {
        if (!(error instanceof ExpressionError)) throw error;
        return agent.fault(instance.index, `In "${source}": ${error.message}`);
      }
    },
  };
}

function keysRead(argument: Argument): Iterable<string> {
  return typeof argument === 'string' && !expressionFault(argument) ? compileExpression(argument).keys : [];
}

function expression(name: string): Parameter {
  const check: Parameter['check'] = (argument) => expressionFault(argument as string);
  return { name, kinds: ['string'], initial: 'true', holds: 'expression', check, keysRead };
}

export const BLACKBOARD_RULES: readonly NodeRules[] = [
  {
    type: 'check',
    title: 'Check',
    role: 'condition',
    children: LEAF,
    parameters: [expression('condition')],
    build: (context) =>
      evaluating(context, (_, value) => (isTruthy(value) ? Status.Succeeded : Status.Failed)),
  },
  {
    type: 'set',
    title: 'Set',
    role: 'action',
    children: LEAF,
    parameters: [
      {
        name: 'key',
        kinds: ['string'],
        initial: 'key',
        holds: 'writtenKey',
        check: (argument) => (argument === '' ? 'The key is empty.' : undefined),
      },
      expression('value'),
    ],
    build: (context) =>
      evaluating(context, (agent, value) => {
        writePath(agent.blackboard, context.instance.args[0] as string, value);
        return Status.Succeeded;
      }),
  },
];

export const BLACKBOARD_NODES = /* @__PURE__ */ withEditorFields(BLACKBOARD_RULES, 'Blackboard', {
  check: {
    description:
      "Tests an expression over the blackboard, such as health < 30. It fails on false, null, 0 and ''.",
    synonyms: ['condition', 'compare', 'if', 'expression'],
    icon: 'equal',
    isStatement: true,
    testsState: true,
  },
  set: {
    description:
      "Writes an expression's value to a blackboard key, or to a field such as squad.alert, and succeeds.",
    synonyms: ['assign', 'write', 'variable'],
    icon: 'pencil',
    isStatement: true,
    endings: onlySucceeds,
  },
});
