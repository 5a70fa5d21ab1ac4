import { argumentFix, replacingArgument } from '../../../model/fixes.ts';
import { memoByIdentity } from '../../../model/memo.ts';
import { type Parameter, titleOf } from '../../../model/node-type.ts';
import type { Problem } from '../../../model/problem.ts';
import type { Project, TaskDeclaration, TaskParameter } from '../../../model/project.ts';
import { startingArgument } from '../../../model/tasks.ts';
import { argumentFaults } from '../../../model/validate-node.ts';
import { coreNodes } from '../node-set.ts';
import { keyNameFault } from '../nodes/key-names.ts';
import { liveNodes, warning } from './warning.ts';

function asParameter(parameter: TaskParameter): Parameter {
  const { name, kind } = parameter;
  return { name, kinds: kind === 'key' ? [kind] : [kind, 'key'], initial: startingArgument(parameter) };
}

const declared = memoByIdentity((tasks: readonly TaskDeclaration[]) => {
  const signatures = new Map(
    tasks.map(({ name, parameters }) => [name, { parameters: parameters.map(asParameter) }]),
  );
  const misfits = liveNodes((node) => {
    const signature = node.type === 'task' && signatures.get(node.name ?? '');
    return !!signature && argumentFaults(node, signature, '').length > 0;
  });
  return { signatures, misfits };
});

/** Uses of a declared task whose arguments differ from its parameters. They still run, with what they have. */
export function misfitTasks(project: Project): Problem[] {
  const { signatures, misfits } = declared(project.tasks);
  return misfits(project).flatMap((use) => {
    const signature = signatures.get(use.node.name!)!;
    return argumentFaults(use.node, signature, titleOf(use.node, coreNodes)).map(({ message, position }) =>
      warning(use, 'task-arguments', message, argumentFix(use.node, signature, position)),
    );
  });
}

const unknownKeyUses = liveNodes(({ type, args: [name] }) => {
  const nodeType = typeof name === 'string' ? coreNodes.nodeTypes.get(type) : undefined;
  return (
    nodeType?.group === 'Input' && nodeType.parameters[0]?.name === 'key' && !!keyNameFault(name as string)
  );
});

/** Reads "space", "left shift", "1" and "up" as people mean them. */
function intendedKey(name: string): string | undefined {
  const words = name.split(/[\s_]+|(?<=[a-z])(?=[A-Z])/);
  const joined = words.map((word) => word.charAt(0).toUpperCase() + word.slice(1).toLowerCase()).join('');
  return [joined, `Alpha${joined}`, `${joined}Arrow`].find((candidate) => !keyNameFault(candidate));
}

/** Input nodes that name a key which no keyboard has. They fail whenever they run. */
export function unknownKeyNames(project: Project): Problem[] {
  return unknownKeyUses(project).map((use) => {
    const name = use.node.args[0] as string;
    const intended = intendedKey(name);
    const fix = intended === undefined ? undefined : replacingArgument(use.node, 0, intended);
    return warning(use, 'unknown-key-name', `${titleOf(use.node, coreNodes)}: ${keyNameFault(name)}`, fix);
  });
}
