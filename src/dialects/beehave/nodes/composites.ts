import { Status } from '../../../engine/status.ts';
import { NONE, type Rules, type RunningNode } from '../run/running-node.ts';
import type { Changes } from '../version.ts';
import { SIMPLE_PARALLEL } from './parallel.ts';
import { RANDOM_SELECTOR, RANDOM_SEQUENCE } from './random.ts';
import { type BeehaveNodeType, type RulesContext, composite } from './record.ts';

const { Running, Succeeded, Failed } = Status;

function takeOver(node: RunningNode, position: number): void {
  if (node.held !== position) node.drop();
  node.held = position;
}

/** Interrupts the later children that an earlier tick reached. */
function stopAt(node: RunningNode, position: number, has: Changes): void {
  if (!has.sweeps) return;
  node.sweep(position + 1, node.mark);
  node.mark = position;
}

/** Ends a child, which some composites go on holding. */
function finish(node: RunningNode, position: number, forgets: boolean): void {
  if (forgets) node.release(position);
  else node.children[position]!.end();
}

function sequence({ has }: RulesContext, isStar: boolean): Rules {
  const forgets = has.sweeps || !isStar;
  return {
    tick(node) {
      for (; node.cursor < node.children.length; node.cursor++) {
        const position = node.cursor;
        const status = node.visit(position);
        if (status === Running) {
          if (forgets) takeOver(node, position);
          else node.held = position;
          stopAt(node, position, has);
          return Running;
        }
        if (status === Failed) {
          if (!isStar && has.sweeps) node.drop();
          stopAt(node, position, has);
          if (!isStar) node.cursor = 0;
          else if (has.dropOnFailure) node.drop();
        }
        finish(node, position, forgets);
        if (status === Failed) return Failed;
      }
      node.cursor = 0;
      return Succeeded;
    },
    interrupt(node, by) {
      if (has.sweeps) node.sweep(node.cursor, node.mark, by);
    },
  };
}

function reactiveSequence({ has }: RulesContext): Rules {
  return {
    tick(node) {
      for (let position = 0; position < node.children.length; position++) {
        const status = node.visit(position);
        if (status === Running) {
          node.failMark = NONE;
          takeOver(node, position);
          node.mark = position;
          return Running;
        }
        if (status === Failed) {
          if (has.sweeps) node.sweep(position + 1, node.failMark);
          node.failMark = position;
          node.drop();
        }
        finish(node, position, has.sweeps);
        if (status === Failed) return Failed;
      }
      return Succeeded;
    },
    interrupt(node, by) {
      if (has.sweeps) node.sweep(0, Math.max(node.mark, node.failMark), by);
    },
  };
}

/** Its flag says that all of its children failed. */
function selector({ has }: RulesContext, isReactive: boolean): Rules {
  return {
    tick(node) {
      for (let position = isReactive ? 0 : node.cursor; position < node.children.length; position++) {
        const status = node.visit(position);
        if (status === Failed) {
          node.cursor = position + 1;
          finish(node, position, !isReactive);
          continue;
        }
        if (node.held !== position) node.drop();
        if (status === Running) node.held = position;
        else finish(node, position, has.sweeps || !isReactive);
        stopAt(node, position, has);
        node.flag = false;
        return status;
      }
      node.flag = true;
      if (has.sweeps) node.cursor = 0;
      return Failed;
    },
    end: (node) => void (node.cursor = 0),
    interrupt(node, by) {
      if (!isReactive && !has.selectorInterrupts) node.held = NONE;
      if (!has.sweeps) return;
      if (node.flag) node.sweep(0, node.children.length - 1, by);
      else node.sweep(isReactive ? 0 : node.cursor + 1, node.mark, by);
    },
  };
}

export const COMPOSITES: readonly BeehaveNodeType[] = [
  composite('sequence', 'Sequence', {
    description: 'Runs its children in order until one fails. It goes on from a running child.',
    classNames: ['SequenceComposite'],
    synonyms: ['and', 'steps'],
    icon: 'arrow',
    resumes: 'running',
    reactiveType: 'sequence_reactive',
    logic: 'and',
    rules: (context) => sequence(context, false),
  }),
  composite('sequence_reactive', 'Reactive Sequence', {
    description: 'Runs its children from the first in every tick, until one fails or is running.',
    classNames: ['SequenceReactiveComposite', 'BTSequence'],
    synonyms: ['guard', 'while'],
    icon: 'arrows',
    logic: 'and',
    interrupts: true,
    rules: reactiveSequence,
  }),
  composite('sequence_star', 'Sequence Star', {
    description: 'A sequence that, after a failure, begins again with the child that failed.',
    classNames: ['SequenceStarComposite'],
    synonyms: ['memory', 'resume'],
    icon: 'flag',
    resumes: 'always',
    rules: (context) => sequence(context, true),
  }),
  RANDOM_SEQUENCE,
  composite('selector', 'Selector', {
    description: 'Tries its children in order until one succeeds. It goes on from a running child.',
    aliases: ['Fallback'],
    classNames: ['SelectorComposite'],
    synonyms: ['or', 'choose'],
    icon: 'question',
    resumes: 'running',
    reactiveType: 'selector_reactive',
    logic: 'or',
    rules: (context) => selector(context, false),
  }),
  composite('selector_reactive', 'Reactive Selector', {
    description: 'Tries its children from the first in every tick, so an earlier one can take over.',
    classNames: ['SelectorReactiveComposite', 'BTSelector'],
    synonyms: ['Reactive Fallback', 'priority'],
    icon: 'priority',
    logic: 'or',
    interrupts: true,
    rules: (context) => selector(context, true),
  }),
  RANDOM_SELECTOR,
  SIMPLE_PARALLEL,
];
