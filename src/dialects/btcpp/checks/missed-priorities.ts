import { missedPriorityCheck } from '../../../model/missed-priorities.ts';
import { portValue } from '../../../model/ports.ts';
import { btcppNodes } from '../node-set.ts';
import { keysOf } from '../ports.ts';

export const missedPriorities = missedPriorityCheck(
  { ...btcppNodes, keysOf },
  {
    fallback: 'Fallback',
    guards: ['Sequence', 'ReactiveSequence'],
    negation: 'Inverter',
    interrupts: ({ type, ports }) =>
      /^(Reactive.*|Parallel|Timeout|WhileDoElse|Switch\d|PipelineSequence)$/.test(type) ||
      !!portValue(ports, '_while'),
  },
);
