import { BehaviourTree, State } from 'mistreevous';
import type { Engine } from './contenders.ts';
import { type Actor, tasksGiving } from './tasks.ts';
import { type Workload, foldShape } from './workloads.ts';

/** A tree for each agent, whose methods are the actions. */
export function mistreevous({ tree }: Workload): Engine<BehaviourTree> {
  const methods: Record<string, (this: { actor: Actor }) => State> = {};
  for (const [name, task] of Object.entries(tasksGiving(State.SUCCEEDED, State.FAILED, State.RUNNING))) {
    methods[name] = function () {
      return task(this.actor);
    };
  }
  const definition = foldShape(
    tree,
    (name) => `action [${name}]`,
    (type, children) => `${type === 'fallback' ? 'selector' : type} { ${children.join(' ')} }`,
  );
  return {
    spawn: (actor) =>
      new BehaviourTree(`root { ${definition} }`, Object.assign(Object.create(methods), { actor })),
    tickAll(trees) {
      for (const each of trees) each.step();
    },
  };
}
