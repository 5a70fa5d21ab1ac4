import { eventNames } from '../../model/events.ts';
import { treeKeys } from '../../model/key-types.ts';
import { locate } from '../../model/lookup.ts';
import type { Parameter } from '../../model/node-type.ts';
import { useDialect, useEditor, useProject } from '../common/hooks.ts';

/** The names that a field offers: the project's events, or the keys that the selected node can see. */
export function useSuggestions(holds: Parameter['holds']): string[] | undefined {
  const [project, dialect] = [useProject(), useDialect()];
  const selected = useEditor(({ selection }) => selection[0]);
  if (holds === 'event') {
    const events = eventNames(project, dialect);
    const inputs = project.scenarios.flatMap((scenario) => scenario.inputs);
    return [
      ...new Set([...events, ...inputs.flatMap((input) => (input.kind === 'event' ? input.event : []))]),
    ];
  }
  if (holds !== 'writtenKey') return undefined;
  const own = treeKeys(selected === undefined ? undefined : locate(project, selected)?.tree);
  return [...new Set([...own.keys(), ...project.blackboard.map(({ key }) => key)])];
}
