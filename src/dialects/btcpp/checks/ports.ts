import { type PortValue, portValue } from '../../../model/ports.ts';
import { describeMisfit, itemTypeOf, keyIn, parseAs, partRead, splitList } from '../literals.ts';
import { hasRefusedCharacter } from '../names.ts';
import { NAV2 } from '../nodes/nav2.ts';
import {
  type BuiltInPort,
  builtInPort,
  declarationOf,
  isPortName,
  modelledType,
  scriptIn,
} from '../ports.ts';
import { type Release, isInRelease, isReleaseChosen, releaseTitle } from '../release.ts';
import { ScriptError } from '../script/parse.ts';
import { type Version, isInVersion } from '../version.ts';
import { type Finding, type NodeCheck, type Subject, error, portFix, warning } from './finding.ts';
import { lackingPort } from './stand-ins.ts';

/** Whether the node is the library's or Nav2's, and not one of the user's that acts like it. */
function isBuiltIn({ node, type }: Subject): boolean {
  return node.name === undefined || type.role === 'reference';
}

function tooNew(what: string, since: Release, release: Release): string {
  return `${what} came with Nav2 ${releaseTitle(since)}, so ${releaseTitle(release)} will not load the file. If the robot is newer, change the project's nav2 setting.`;
}

/** `misfit` makes the finding for a literal that the port cannot read. */
function literalFindings(
  type: string | undefined,
  { name, value }: PortValue,
  version: Version,
  misfit: typeof error,
): Finding[] {
  const itemType = itemTypeOf(type) ?? type;
  const texts = itemType === type ? [value] : splitList(value);
  const unfit = texts.find((text) => parseAs(itemType, text, version) === undefined);
  if (unfit !== undefined) return [misfit('bad-port', describeMisfit(name, itemType, unfit))];
  return texts.flatMap((text) => {
    const part = partRead(itemType, text, version)!;
    const rest = text.slice(text.indexOf(part) + part.length);
    if (/^(\.0*)?\s*$/.test(rest)) return [];
    return warning('bad-port', `${name} reads "${text}" as ${part}, and ignores "${rest}".`);
  });
}

/** Version 4 converts a typed port's text at load unless it is exactly in braces. Version 3 waits for a tick. */
function valueFindings(
  type: string | undefined,
  port: PortValue,
  version: Version,
  misfit: typeof error,
): Finding[] {
  const isKey = version === 4 ? /^\{.+\}$/s.test(port.value) : keyIn(port.name, port.value, 3) !== undefined;
  if (isKey && version === 4 && /^\{@.*@/s.test(port.value))
    return [error('bad-port', `${port.name} has a second "@" in its key, so the file will not load.`)];
  // A status is read only in a tick.
  return isKey
    ? []
    : literalFindings(type, port, version, version === 4 && type !== 'NodeStatus' ? misfit : warning);
}

function builtInPortFindings(subject: Subject, known: BuiltInPort, port: PortValue): Finding[] {
  const { node, type, version, release } = subject;
  const { name, value } = port;
  const removal = portFix(`Remove ${name}`, node, name);
  // Every node has the conditions, so only they are certain on one of the user's own.
  const refusal = isBuiltIn(subject) || known.group ? error : warning;
  if (!isInVersion(known, version)) {
    const isIgnored = type.role === 'reference';
    const result = isIgnored
      ? `it has no effect in version ${version}`
      : `version ${version} will not load the file`;
    return [
      (isIgnored ? warning : refusal)(
        'wrong-version',
        `${name} belongs to version ${known.version}, so ${result}.`,
        removal,
      ),
    ];
  }
  if (isBuiltIn(subject) && !isInRelease(known, release))
    return [error('wrong-version', tooNew(name, known.since!, release), removal)];
  if (known.replacedBy)
    return [warning('wrong-version', `Versions after 3.5.1 refuse ${name}, and take ${known.replacedBy}.`)];
  if (type.role === 'reference' && known.type === 'bool')
    return literalFindings('bool', port, version, error);
  const key = known.group ? undefined : keyIn(name, value, version);
  if (known.type !== 'script')
    return known.untyped && key !== undefined && value.startsWith(' ')
      ? []
      : valueFindings(known.type, port, version, refusal);
  if (key !== undefined)
    return [
      warning(
        'bad-script',
        `${name} is read at load, so the file loads only if ${key} has a script by then.`,
      ),
    ];
  const script = scriptIn(port);
  return script instanceof ScriptError
    ? [refusal('bad-script', `In ${name}: ${script.message}`, value ? undefined : removal)]
    : [];
}

function isIgnoredName(port: string): boolean {
  return hasRefusedCharacter(port) || !/^[a-z]/i.test(port);
}

function portFindings(subject: Subject, port: PortValue): Finding[] {
  const { node, type, version, project } = subject;
  const { name } = port;
  const known = builtInPort(type, name);
  if (known) return builtInPortFindings(subject, known, port);
  const removal = portFix(`Remove ${name}`, node, name);
  if (name === 'ID')
    return version === 4
      ? [error('unknown-port', 'A node in compact form cannot have an ID. Use name for a label.', removal)]
      : [];
  if (version === 4 && !isPortName(name)) return [];
  if (version === 4 && isIgnoredName(name))
    return [
      warning(
        'unknown-port',
        `4.10 ignores ${name}: a port's name must begin with A to Z, and cannot hold "." or ":".`,
      ),
    ];
  if (type.role === 'reference') return [];
  if (isBuiltIn(subject)) {
    // Nav2 before Humble had other ports, and robots copy its nodes.
    const isSure = !NAV2.includes(type) || isReleaseChosen(project);
    return [
      (isSure ? error : warning)(
        'unknown-port',
        `It has no port named ${name}, so the file will not load.`,
        removal,
      ),
    ];
  }
  const declared = declarationOf(project, node)?.ports;
  if (declared ? declared.some((other) => other.name === name) : isPortName(name))
    return valueFindings(modelledType(project, node, name), port, version, warning);
  if (!isPortName(name))
    return [error('unknown-port', `Version 3 takes ${name} for a port, so the file will not load.`, removal)];
  return [];
}

/** One warning for all the ports that the node's model lacks, since a stale model is one cause. */
const unmodelledPorts: NodeCheck = ({ node, type, version, project }) => {
  const declared = type.role === 'reference' ? undefined : declarationOf(project, node)?.ports;
  if (!declared) return [];
  const lacking = (node.ports ?? [])
    .map(({ name }) => name)
    .filter((name) => isPortName(name) && name !== 'ID' && !(version === 4 && isIgnoredName(name)))
    .filter((name) => !builtInPort(type, name) && !declared.some((port) => port.name === name));
  if (lacking.length === 0) return [];
  const message = `It sets ports that its model lacks: ${lacking.join(', ')}. Unless the model is out of date, the file will not load.`;
  return [{ ...warning('unknown-port', message), cause: node.name }];
};

/** Whether the version and the release have the node and its ports, and can read their values. */
export const ports: NodeCheck = (subject) => {
  const { node, type, version, release } = subject;
  const isSet = (name: string): boolean => portValue(node.ports, name) !== undefined;
  const missing = type.ports.filter(
    (port) =>
      port.required &&
      isInVersion(port, version) &&
      !(port.neededAtLoad && port.type === 'key' ? portValue(node.ports, port.name) : isSet(port.name)) &&
      !type.ports.some(({ name, replacedBy }) => replacedBy === port.name && isSet(name)),
  );
  if (!isInVersion(type, version)) {
    if (type.role === 'reference')
      return [error('wrong-version', 'Only version 3 has this node. Use SubTree.')];
    const isStub = type.children.max === 0 && type.version === 4;
    const message = `Only version ${type.version} has this node built in. It is simulated as ${isStub ? 'a stub' : 'there'}, but a version ${version} robot needs its own.`;
    const asOwn = { ...subject, node: { ...node, name: type.type }, type: { ...type, ports: [] } };
    return [
      // Without the built-in leaf's ports, it is plainly the robot's own.
      ...(isStub && missing.length > 0 ? [] : [warning('wrong-version', message)]),
      ...(node.ports ?? []).flatMap((port) => portFindings(asOwn, port)),
      ...unmodelledPorts(asOwn),
    ];
  }
  if (isBuiltIn(subject) && !isInRelease(type, release))
    return [error('wrong-version', tooNew('It', type.since!, release))];
  return [
    ...(type.replacedBy && isBuiltIn(subject)
      ? [warning('wrong-version', `Versions after 3.6.0 refuse this spelling, and take ${type.replacedBy}.`)]
      : []),
    ...(node.ports ?? []).flatMap((port) => portFindings(subject, port)),
    ...unmodelledPorts(subject),
    ...missing.map(({ name, neededAtLoad }) =>
      !isBuiltIn(subject)
        ? lackingPort(subject, name)
        : neededAtLoad
          ? error('missing-port', `It needs a value for ${name}, or the file will not load.`)
          : warning('missing-port', `It needs a value for ${name} before it is ticked.`),
    ),
  ];
};
