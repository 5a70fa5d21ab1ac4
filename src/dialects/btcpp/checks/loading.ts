import { enabledChildren } from '../../../model/lookup.ts';
import { portValue } from '../../../model/ports.ts';
import { keyIn, parseAs, parseNumber } from '../literals.ts';
import { NEEDS_ELSE } from '../nodes/branches.ts';
import { thresholdPorts } from '../nodes/parallels.ts';
import { declarationOf } from '../ports.ts';
import { autoremaps, remappingOf } from '../run/scope.ts';
import { type NodeCheck, error, portFix, warning } from './finding.ts';
import { ports } from './ports.ts';

const thresholds: NodeCheck = ({ node, type, version }) => {
  const names = { Parallel: thresholdPorts(node, version), ParallelAll: ['max_failures'] }[type.type] ?? [];
  return names
    .filter(
      (name) =>
        name &&
        Number(parseAs('int', portValue(node.ports, name) ?? '', version)) > enabledChildren(node).length,
    )
    .map((name) =>
      warning('bad-port', `${name} is more than it has children, so it throws when it is ticked.`),
    );
};

const subtreePorts: NodeCheck = ({ node, type, version, project }) => {
  if (type.role !== 'reference' || version === 3 || autoremaps(node)) return [];
  return (declarationOf(project, node)?.ports ?? [])
    .filter((port) => !port.default && portValue(node.ports, port.name) === undefined)
    .map(({ name }) =>
      error(
        'missing-port',
        `Its model gives ${name} no default, so this call must set it or use _autoremap.`,
      ),
    );
};

const missingElse: NodeCheck = ({ node, type, version }) =>
  version === 3 && type.type === 'WhileDoElse' && enabledChildren(node).length === 2
    ? [warning('wrong-version', NEEDS_ELSE)]
    : [];

const outerKeys: NodeCheck = ({ node, version, project }) => {
  if (version !== 3 || node.type !== 'SubTree') return [];
  return [...(remappingOf(project, node)?.aliases ?? [])].flatMap(([name, text]) => {
    const key = keyIn(name, text, version);
    if (key === undefined && parseNumber(text) === undefined) return [];
    const message = `In version 3, ${name}="${text}" names an outer key that is spelt ${text}. Only SubTreePlus takes braces and literals.`;
    return warning(
      'spelt-key',
      message,
      key === undefined ? undefined : portFix(`Write ${key}`, node, name, key),
    );
  });
};

const storedName: NodeCheck = ({ node, type, version }) => {
  const text = (type.type === 'SetBlackboard' && portValue(node.ports, 'output_key')) || '';
  const key = keyIn('output_key', text, version);
  if (key === undefined) return [];
  const message = `output_key="${text}" writes the entry whose name is stored in ${key}, and throws if ${key} has no value.`;
  const fix = portFix(`Write ${key}`, node, 'output_key', key);
  return [{ ...warning('spelt-key', message, fix), cause: 'output_key' }];
};

/** What would stop the library from loading or ticking a node, as far as the project can tell. */
export const LOADING_CHECKS: readonly NodeCheck[] = [
  ports,
  thresholds,
  subtreePorts,
  missingElse,
  outerKeys,
  storedName,
];
