import { Status } from '../../../engine/status.ts';
import type { Rules, RunningNode } from '../run/running-node.ts';
import { type RulesContext, Slot, composite, property } from './record.ts';

function reset(node: RunningNode): void {
  node.flag = false;
  node.write(Slot.Outcome, 0);
}

/** It keeps the first child's outcome, a flag while the second runs, and a count of the second's runs. */
function simpleParallel({ built }: RulesContext): Rules {
  const mostRuns = built.number('secondary_node_repeat_count') || Infinity;
  const waits = built.value('delay_mode');
  const finish = (node: RunningNode): Status => {
    const outcome = node.read(Slot.Outcome) as Status;
    reset(node);
    return outcome;
  };
  return {
    start: (node) => void (node.count = 0),
    tick(node) {
      const second = node.children[1]!;
      if (!node.read(Slot.Outcome)) {
        const status = node.visit(0);
        if (status === Status.Running) node.held = 0;
        else {
          node.release(0);
          node.write(Slot.Outcome, status);
        }
        if (status !== Status.Running && !waits) {
          if (node.flag) second.interrupt(node.instance.index);
          return finish(node);
        }
      }
      if (node.count >= mostRuns) return Status.Running;
      if (!node.flag && !second.isRunning) second.start();
      node.flag = second.tick() === Status.Running;
      if (node.flag) return Status.Running;
      second.end();
      if (node.read(Slot.Outcome)) {
        node.explain('that was its first child’s result');
        return finish(node);
      }
      node.count++;
      return Status.Running;
    },
    countKey: (node) => (mostRuns === Infinity ? 0 : node.count),
    end: reset,
    interrupt(node, by) {
      if (!node.read(Slot.Outcome)) node.child.interrupt(by);
      if (node.flag) node.children[1]!.interrupt(by);
    },
    reset,
  };
}

export const SIMPLE_PARALLEL = composite('simple_parallel', 'Simple Parallel', {
  description: 'Runs its second child over and over beside its first, and gives the first’s result.',
  classNames: ['SimpleParallelComposite'],
  synonyms: ['Parallel', 'together', 'background'],
  icon: 'parallel',
  since: '2.8.0',
  children: { min: 2, max: 2 },
  childRoles: ['primary', 'secondary'],
  ports: [
    property('secondary_node_repeat_count', 'int', '0', 'The most runs of the second child; 0 for no limit.'),
    property(
      'delay_mode',
      'bool',
      'false',
      'Whether it waits for the second child once the first has ended.',
    ),
  ],
  interrupts: true,
  rules: simpleParallel,
});
