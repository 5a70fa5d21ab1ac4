import { keysWrittenBy } from '../../../model/keys.ts';
import { allNodes } from '../../../model/lookup.ts';
import { titleOf } from '../../../model/node-type.ts';
import type { Problem } from '../../../model/problem.ts';
import type { Project, TreeNode } from '../../../model/project.ts';
import { rolesOf } from '../../../model/world.ts';
import { formulaOf } from '../expression/formula.ts';
import { beehaveNodes } from '../node-set.ts';
import { Built, portsAt } from '../properties.ts';
import { LIKELY_MISTAKES } from './likely-mistakes.ts';
import { missingStandIns } from './stand-ins.ts';
import { badValues, unknownProperties } from './values.ts';
import { newerParts } from './version.ts';

/** The nodes inside an instance's scene whose properties it sets. */
function innerNodes(project: Project, instance: TreeNode): Built[] {
  const paths = new Set(instance.ports?.flatMap(({ name }) => /^([^:]+):/.exec(name)?.[1] ?? []));
  return [...paths].flatMap((path) => {
    let inner: TreeNode | undefined = instance;
    for (const step of path.split('/'))
      inner =
        inner &&
        new Built(project, beehaveNodes, inner).node.children.find(
          (child) => titleOf(child, beehaveNodes) === step,
        );
    return inner ? [new Built(project, beehaveNodes, inner, portsAt(instance, path))] : [];
  });
}

export function checkNodes(project: Project): Problem[] {
  const nodes = allNodes(project)
    .filter(({ live }) => live)
    .map((located) => ({ ...located, project, built: new Built(project, beehaveNodes, located.node) }));
  const declared = [project, ...(project.world?.characters ?? [])].flatMap(({ blackboard }) => blackboard);
  const supplied = new Set([
    ...declared.flatMap(({ key, value }) => (value === null ? [] : [key])),
    ...project.behaviours.flatMap(keysWrittenBy),
    ...nodes.map(
      ({ built }) => built.node.type === 'blackboard_set' && formulaOf(built).terms.get('key')?.text,
    ),
  ]);
  const isSupplied = (key: string): boolean => supplied.has(key);
  // The root of an instanced scene is checked at each instance, since an instance can set its properties.
  const instanced = new Set(nodes.map(({ node }) => node.type === 'instance' && node.name));
  for (const { tree } of rolesOf(project, beehaveNodes)) instanced.delete(tree?.name);
  return nodes.flatMap((subject) => {
    const { node, tree, parent } = subject;
    const faults = [badValues, newerParts].flatMap((check) => check({ ...subject, isSupplied }));
    const isSettled = faults.length > 0 || (!parent && instanced.has(tree.name));
    const findings = isSettled
      ? faults
      : [missingStandIns, unknownProperties, ...LIKELY_MISTAKES].flatMap((check) =>
          check({ ...subject, isSupplied }),
        );
    const inside = innerNodes(project, node).flatMap((built) =>
      missingStandIns({ ...subject, isSupplied, built }),
    );
    return [...findings, ...inside].map((finding) => ({
      ...finding,
      message: `${titleOf(node, beehaveNodes)}: ${finding.message}`,
      tree: tree.id,
      node: node.id,
    }));
  });
}
