import { kindOf } from '../../../model/argument.ts';
import { LONG_SECONDS, type TimingRules } from '../../../model/long-actions.ts';
import { enabledChildren } from '../../../model/lookup.ts';
import { typeOf } from '../node-set.ts';
import { numberIn } from '../nodes/endings.ts';
import { analyserFor } from './branch-analysis.ts';

const LONG_TICKS = LONG_SECONDS * 60;

export const TIMING: TimingRules = {
  testsState: (node) => typeOf(node)?.testsState,
  awaitedChildren: (node) => enabledChildren(node).slice(node.type === 'every' ? 1 : 0),
  isEndless(node, project) {
    if (!typeOf(node)?.isUnlimited?.(node)) return false;
    const { succeeds, fails } = analyserFor(project)(node);
    return !succeeds && !fails;
  },
  isLongWait(node) {
    const type = typeOf(node);
    if (!type?.waits || !type.parameters[0]?.units) return false;
    return node.args.some(
      (time) => (numberIn(time) ?? 0) >= (kindOf(time) === 'int' ? LONG_TICKS : LONG_SECONDS),
    );
  },
};
