import { LONG_SECONDS, type TimingRules, holdsCondition } from '../../../model/long-actions.ts';
import { beehaveNodes } from '../node-set.ts';
import { Built } from '../properties.ts';

export const TIMING: TimingRules = {
  isEndless: (node, project) => node.type === 'until_fail' && !holdsCondition(node, project, beehaveNodes),
  isLongWait: (node, project) =>
    node.type === 'delayer' && new Built(project, beehaveNodes, node).number('wait_time') >= LONG_SECONDS,
};
