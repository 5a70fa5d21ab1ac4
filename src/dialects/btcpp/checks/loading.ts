import { enabledChildren } from '../../../model/lookup.ts';
import { type PortValue, portValue } from '../../../model/ports.ts';
import {
  describeMisfit,
  itemTypeOf,
  keyIn,
  parseAs,
  parseInteger,
  parseNumber,
  partRead,
  splitList,
} from '../literals.ts';
import { typeOf } from '../node-set.ts';
import { NEEDS_ELSE } from '../nodes/branches.ts';
import { NAV2 } from '../nodes/nav2.ts';
import { thresholdPorts } from '../nodes/parallels.ts';
import { builtInPort, declarationOf, isPortName, scriptIn } from '../ports.ts';
import { type Release, isInRelease, releaseTitle } from '../release.ts';
import { autoremaps, remappingOf } from '../run/scope.ts';
import { ScriptError } from '../script/parse.ts';
import { type Version, isInVersion } from '../version.ts';
import { type Finding, type NodeCheck, type Subject, portFix, warning } from './finding.ts';
import { lackingPort } from './stand-ins.ts';

/** An error where the library is sure to refuse the file. Version 3 reads ports only when it ticks, and Nav2's nodes vary by release. */
function loadError({ node, version }: Subject, code: string, message: string): Finding {
  const type = typeOf(node)!;
  const isSure = version === 4 && !type.custom && !NAV2.includes(type);
  return { severity: isSure ? 'error' : 'warning', code, message };
}

function tooNew(what: string, since: Release, release: Release): string {
  return `${what} came with Nav2 ${releaseTitle(since)}, so ${releaseTitle(release)} will not load the file. If the robot is newer, change the project's nav2 setting.`;
}

function valueFault(type: string | undefined, port: PortValue, version: Version): string | undefined {
  if (keyIn(port.name, port.value, version) !== undefined) return undefined;
  if (type === 'script') {
    const script = scriptIn(port);
    return script instanceof ScriptError ? `In ${port.name}: ${script.message}` : undefined;
  }
  const itemType = itemTypeOf(type);
  const misfit = (itemType ? splitList(port.value) : [port.value]).find(
    (text) => parseAs(itemType ?? type, partRead(type, text, version)) === undefined,
  );
  return misfit === undefined ? undefined : describeMisfit(port.name, itemType ?? type, misfit);
}

function portFindings(subject: Subject, port: PortValue): Finding[] {
  const { node, type, version, release, project } = subject;
  const known = builtInPort(type, port.name);
  if (known && !isInVersion(known, version)) {
    const message = `${port.name} belongs to version ${known.version}, so it has no effect in this version ${version} file.`;
    return [
      isPortName(port.name)
        ? loadError(subject, 'wrong-version', message)
        : warning('wrong-version', message),
    ];
  }
  if (known && node.name === undefined && !isInRelease(known, release))
    return [
      warning(
        'wrong-version',
        tooNew(port.name, known.since!, release),
        portFix(`Remove ${port.name}`, node, port.name),
      ),
    ];
  if (known?.replacedBy)
    return [
      warning('wrong-version', `Versions after 3.5.1 refuse ${port.name}, and take ${known.replacedBy}.`),
    ];
  if (known) {
    const fault = known.group && port.value === '' ? undefined : valueFault(known.type, port, version);
    return fault ? [loadError(subject, known.type === 'script' ? 'bad-script' : 'bad-port', fault)] : [];
  }
  if (!isPortName(port.name) || type.role === 'reference') return [];
  if (node.name === undefined)
    return [loadError(subject, 'unknown-port', `It has no port named ${port.name}.`)];
  const declared = declarationOf(project, node)?.ports;
  if (!declared || declared.some(({ name }) => name === port.name)) return [];
  return [
    {
      ...warning(
        'unknown-port',
        `Its model has no port named ${port.name}. Unless the model is out of date, the file will not load.`,
      ),
      cause: `${node.name} ${port.name}`,
    },
  ];
}

const ports: NodeCheck = (subject) => {
  const { node, type, version, release } = subject;
  const isSet = (name: string): boolean => portValue(node.ports, name) !== undefined;
  const missing = type.ports.filter(
    (port) =>
      port.required &&
      isInVersion(port, version) &&
      !isSet(port.name) &&
      !type.ports.some(({ name, replacedBy }) => replacedBy === port.name && isSet(name)),
  );
  if (!isInVersion(type, version)) {
    const isStub = type.children.max === 0 && type.version === 4;
    // Without the built-in leaf's ports, it is plainly the robot's own.
    if (isStub && missing.length > 0) return [];
    const message = `Only version ${type.version} has this node built in. It is simulated as ${isStub ? 'a stub' : 'there'}, but a version ${version} robot needs its own.`;
    return [warning('wrong-version', message)];
  }
  if (node.name === undefined && !isInRelease(type, release))
    return [warning('wrong-version', tooNew('It', type.since!, release))];
  return [
    ...(node.ports ?? []).flatMap((port) => portFindings(subject, port)),
    ...missing.map(({ name }) =>
      node.name === undefined
        ? warning('missing-port', `It needs a value for ${name} before it is ticked.`)
        : lackingPort(subject, name),
    ),
  ];
};

const thresholds: NodeCheck = ({ node, type, version }) => {
  const names = { Parallel: thresholdPorts(node, version), ParallelAll: ['max_failures'] }[type.type] ?? [];
  return names
    .filter(
      (name) => name && (parseInteger(portValue(node.ports, name) ?? '') ?? 0) > enabledChildren(node).length,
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
      warning(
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

/** What would stop the library from loading or ticking a node, as far as the project can tell. */
export const LOADING_CHECKS: readonly NodeCheck[] = [ports, thresholds, subtreePorts, missingElse, outerKeys];
