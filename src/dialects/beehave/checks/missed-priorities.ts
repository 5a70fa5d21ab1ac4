import { missedPriorityCheck } from '../../../model/missed-priorities.ts';
import { beehaveNodes } from '../node-set.ts';
import { keysOf } from '../ports.ts';

export const missedPriorities = missedPriorityCheck(
  { ...beehaveNodes, keysOf },
  {
    fallback: 'selector',
    guards: ['sequence', 'sequence_reactive'],
    negation: 'inverter',
    interrupts: ({ type }) => /^(.*_reactive|.*limiter|simple_parallel)$/.test(type),
  },
);
