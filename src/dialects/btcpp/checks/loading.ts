import { enabledChildren } from '../../../model/lookup.ts';
import { type PortValue, portValue } from '../../../model/ports.ts';
import { describeMisfit, itemTypeOf, keyIn, parseAs, parseInteger, splitList } from '../literals.ts';
import { typeOf } from '../node-set.ts';
import { NAV2 } from '../nodes/nav2.ts';
import { thresholdPorts } from '../nodes/parallels.ts';
import { NEEDS_STAND_IN } from '../nodes/record.ts';
import { builtInPort, declarationOf, isPortName, scriptIn } from '../ports.ts';
import { autoremaps } from '../run/scope.ts';
import { ScriptError } from '../script/parse.ts';
import { isInVersion } from '../version.ts';
import { type Finding, type NodeCheck, type Subject, warning } from './finding.ts';

/** An error where the library is sure to refuse the file. Version 3 reads ports only when it ticks, and Nav2's nodes vary by release. */
function loadError({ node, version }: Subject, code: string, message: string): Finding {
  const type = typeOf(node)!;
  const isSure = version === 4 && !type.custom && !NAV2.includes(type);
  return { severity: isSure ? 'error' : 'warning', code, message };
}

function valueFault(type: string | undefined, port: PortValue): string | undefined {
  if (keyIn(port.name, port.value) !== undefined) return undefined;
  if (type === 'script') {
    const script = scriptIn(port);
    return script instanceof ScriptError ? `In ${port.name}: ${script.message}` : undefined;
  }
  const itemType = itemTypeOf(type);
  const misfit = (itemType ? splitList(port.value) : [port.value]).find(
    (text) => parseAs(itemType ?? type, text) === undefined,
  );
  return misfit === undefined ? undefined : describeMisfit(port.name, itemType ?? type, misfit);
}

function portFindings(subject: Subject, port: PortValue): Finding[] {
  const { node, type, version, project } = subject;
  const known = builtInPort(type, port.name);
  if (known && !isInVersion(known, version)) {
    const message = `${port.name} belongs to version ${known.version}, so it has no effect in this version ${version} file.`;
    return [
      isPortName(port.name)
        ? loadError(subject, 'wrong-version', message)
        : warning('wrong-version', message),
    ];
  }
  if (known) {
    const fault = known.group && port.value === '' ? undefined : valueFault(known.type, port);
    return fault ? [loadError(subject, known.type === 'script' ? 'bad-script' : 'bad-port', fault)] : [];
  }
  if (!isPortName(port.name) || type.role === 'reference') return [];
  if (node.name === undefined)
    return [loadError(subject, 'unknown-port', `It has no port named ${port.name}.`)];
  const declared = declarationOf(project, node)?.ports;
  if (!declared || declared.some(({ name }) => name === port.name)) return [];
  return [
    warning(
      'unknown-port',
      `Its model has no port named ${port.name}. Unless the model is out of date, the file will not load.`,
    ),
  ];
}

const ports: NodeCheck = (subject) => {
  const { node, type, version } = subject;
  if (!isInVersion(type, version)) {
    const message = `Only version ${type.version} has this node built in. It is simulated as there, but a version ${version} robot needs its own.`;
    return [warning('wrong-version', message)];
  }
  const missing = type.ports.filter(
    ({ name, required }) => required && portValue(node.ports, name) === undefined,
  );
  return [
    ...(node.ports ?? []).flatMap((port) => portFindings(subject, port)),
    ...missing.map(({ name }) =>
      warning('missing-port', `It needs a value for ${name} before it is ticked.`),
    ),
  ];
};

const standIn: NodeCheck = ({ type }) => (type.custom ? [warning('no-stand-in', NEEDS_STAND_IN)] : []);

const thresholds: NodeCheck = ({ node, type, version }) => {
  const names = { Parallel: thresholdPorts(version), ParallelAll: ['max_failures'] }[type.type] ?? [];
  return names
    .filter((name) => (parseInteger(portValue(node.ports, name) ?? '') ?? 0) > enabledChildren(node).length)
    .map((name) =>
      warning('bad-port', `${name} is more than it has children, so it throws when it is ticked.`),
    );
};

const subtreePorts: NodeCheck = ({ node, type, version, project }) => {
  if (type.role !== 'reference' || version === 3 || autoremaps(node)) return [];
  return (declarationOf(project, node)?.ports ?? [])
    .filter((port) => !port.default && portValue(node.ports, port.name) === undefined)
    .map(({ name }) =>
      warning(
        'missing-port',
        `Its model gives ${name} no default, so this call must set it or use _autoremap.`,
      ),
    );
};

/** What would stop the library from loading or ticking a node, as far as the project can tell. */
export const LOADING_CHECKS: readonly NodeCheck[] = [standIn, ports, thresholds, subtreePorts];
