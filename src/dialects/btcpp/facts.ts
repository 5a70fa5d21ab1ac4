import {
  type Formula,
  type KeyFormula,
  type NodeFacts,
  type RunPort,
  kindOfOperator,
  negated,
  parameterFormula,
  valueFormula,
} from '../../engine/node-facts.ts';
import type { Instance, Outline } from '../../engine/outline.ts';
import { type Scope, resolve } from '../../engine/scope.ts';
import { type Result, SKIPPED } from '../../engine/status.ts';
import { type PortValue, portValue } from '../../model/ports.ts';
import type { Json, Project } from '../../model/project.ts';
import { withStandInPorts } from '../../model/stand-ins.ts';
import { itemTypeOf, keyIn, parseAs, parseNumber } from './literals.ts';
import { btcppNodes, typeOf } from './node-set.ts';
import type { BtcppNodeType } from './nodes/record.ts';
import { type BuiltInPort, builtInPort, declarationOf, isPortName, scriptIn } from './ports.ts';
import { ENUM_NAME } from './run/entries.ts';
import { PRECONDITIONS } from './run/running-node.ts';
import { scopesIn } from './run/scope.ts';
import { ScriptError, type Term } from './script/parse.ts';
import { type Version, isInVersion, versionOf } from './version.ts';

/** By a port's type, a value that suits it. */
const SAMPLES: Readonly<Record<string, Json>> = {
  int: 2,
  unsigned: 500,
  double: 1,
  bool: true,
  NodeStatus: 'FAILURE',
  script: 'true',
};

const TESTS = new Set(['if', ...PRECONDITIONS.map(([name]) => name)]);

function keyFormula(name: string, scope: Scope, isNeeded = true): KeyFormula {
  return { kind: 'key', key: resolve(scope, name), isNeeded };
}

function enumFormula(name: string): KeyFormula {
  return { kind: 'key', key: name, isNeeded: true, isEnum: true };
}

/** The names that some node writes, as a script's target, a key in a port, or a port of a subtree's call. */
function writtenNames(outline: Outline): Set<string> {
  return new Set(
    outline.flatMap(({ node, type }) =>
      (node.ports ?? []).flatMap(({ name, value }) => [
        ...(value.match(/\w+(?=\s*[:+\-*/]?=(?!=)|\s*\})/g) ?? []),
        ...(name === 'output_key' ? [value] : type.role === 'reference' ? [name] : []),
      ]),
    ),
  );
}

function formulaOfTerm(term: Term, subject: Subject): Formula {
  const { scope, written } = subject;
  const convert = (inner: Term): Formula => formulaOfTerm(inner, subject);
  /** A name in capitals that nothing writes is taken for an enum where it is equated with another name. */
  const against = (inner: Term, other: Term): Formula =>
    inner.kind === 'name' && other.kind !== 'value' && ENUM_NAME.test(inner.name) && !written.has(inner.name)
      ? enumFormula(inner.name)
      : convert(inner);
  switch (term.kind) {
    case 'value':
      return valueFormula(typeof term.value === 'string' ? term.value : term.value.number);
    case 'name':
      return keyFormula(term.name, scope);
    case 'unary':
      return term.operator === '-'
        ? negated(convert(term.operand))
        : { kind: term.operator === '!' ? 'truth' : 'other', parts: [convert(term.operand)] };
    case 'chain':
      return { kind: kindOfOperator(term.operators[0]!), parts: term.operands.map(convert) };
    case 'comparison': {
      const parts = term.operators.map((operator, at): Formula => {
        const [left, right] = [term.operands[at]!, term.operands[at + 1]!];
        const kind = kindOfOperator(operator);
        return {
          kind,
          parts: kind === 'equal' ? [against(left, right), against(right, left)] : [left, right].map(convert),
        };
      });
      return { kind: 'truth', parts };
    }
    case 'choice':
      return {
        kind: 'other',
        parts: [
          { kind: 'truth', parts: [convert(term.condition)] },
          convert(term.whenTrue),
          convert(term.whenFalse),
        ],
      };
    case 'assignment': {
      const [target, value] = [
        keyFormula(term.name, scope, term.operator !== ':='),
        against(term.value, term),
      ];
      const isPlain = term.operator === ':=' || term.operator === '=';
      return { kind: 'assign', parts: [target, isPlain ? value : { kind: 'other', parts: [target, value] }] };
    }
  }
}

interface Subject {
  readonly type: BtcppNodeType;
  readonly ports: readonly PortValue[];
  readonly scope: Scope;
  readonly version: Version;
  readonly written: ReadonlySet<string>;
}

/** A port's key or else its literal, where a missing entry is no fault. */
function operandOf({ type, ports, scope, version }: Subject, name: string): Formula {
  const text = portValue(ports, name) ?? '';
  const key = keyIn(name, text, version);
  if (key !== undefined) return keyFormula(key, scope, false);
  const portType = builtInPort(type, name)!.type;
  const isNumber = portType === 'string' && version === 4 && type.choosesFrom === 0;
  return valueFormula(((isNumber ? parseNumber(text) : parseAs(portType, text, version)) ?? text) as Json);
}

/** Of the nodes that compare or copy their ports, what they do with them, and the ports that this accounts for. */
function combined(subject: Subject): [Formula[], (name: string) => boolean] {
  const { type, ports, scope, version } = subject;
  const equal = (first: string, second: string): Formula => ({
    kind: 'equal',
    parts: [operandOf(subject, first), operandOf(subject, second)],
  });
  const cases = type.ports.filter(({ name }) => name.startsWith('case_'));
  if (cases.length > 0) return [cases.map(({ name }) => equal('variable', name)), () => true];
  if (builtInPort(type, 'value_A'))
    return [[equal('value_A', 'value_B')], (name) => name.startsWith('value_')];
  const written = type.ports.find((port) => port.type === 'key' && port.direction === 'out');
  const target = written && portValue(ports, written.name);
  if (!written || !target || keyIn(written.name, target, version) !== undefined) return [[], () => false];
  const value = builtInPort(type, 'value') ? operandOf(subject, 'value') : valueFormula(null);
  const source = value.kind === 'key' ? { ...value, isNeeded: version === 4 } : value;
  return [[{ kind: 'assign', parts: [keyFormula(target, scope, false), source] }], () => true];
}

function formulasOfPort(subject: Subject, port: PortValue, known: BuiltInPort): Formula[] {
  const { type, scope, version } = subject;
  const key = keyIn(port.name, port.value, version);
  const itemType = itemTypeOf(known.type);
  const sample = SAMPLES[itemType ?? known.type ?? ''] ?? 'text';
  if (key !== undefined && known.direction === 'out' && known.type !== 'key')
    return [{ kind: 'assign', parts: [keyFormula(key, scope, false), { kind: 'other', parts: [] }] }];
  // The ports of a node that is only a stub here decide nothing.
  if (key !== undefined)
    return type.standIn && !type.version
      ? []
      : [parameterFormula(keyFormula(key, scope), itemType ? [sample, sample] : sample)];
  const script = known.type === 'script' && port.value ? scriptIn(port) : [];
  if (script instanceof ScriptError) return [];
  const isTest = TESTS.has(port.name) || (type.role === 'condition' && !known.group);
  return script.map((term, at): Formula => {
    const formula = formulaOfTerm(term, subject);
    return isTest && at === script.length - 1 ? { kind: 'truth', parts: [formula] } : formula;
  });
}

function factsOfNode(
  project: Project,
  instance: Instance,
  scope: Scope,
  written: Subject['written'],
): NodeFacts {
  const version = versionOf(project);
  const { ports = [], ...node } = withStandInPorts(project, btcppNodes, instance.node);
  const own = btcppNodes.nodeTypes.get(instance.type.type)!;
  const type =
    instance.children.length > 0 || isInVersion(own, version) ? own : btcppNodes.nodeTypes.get('Action')!;
  const subject = { type, ports, scope, version, written };
  const [formulas, isCombined] = combined(subject);
  const extraResults: Result[] = type.skipsItself?.({ ...node, ports }) ? [SKIPPED] : [];
  for (const port of ports) {
    const known = builtInPort(type, port.name);
    if (!known || (known.group && version === 3) || port.name === type.rules?.watches) continue;
    if (known.group || !isCombined(port.name)) formulas.push(...formulasOfPort(subject, port, known));
    const result = PRECONDITIONS.find(([name]) => name === port.name)?.[2];
    if (result) extraResults.push(result);
    else if (known.type === 'NodeStatus' && /SKIPPED|\{/.test(port.value)) extraResults.push(SKIPPED);
  }
  const entry = type.rules?.watches && portValue(ports, type.rules.watches);
  const watched = entry ? [resolve(scope, keyIn(type.rules!.watches!, entry, version) ?? entry)] : undefined;
  const naming = ports.flatMap(({ name, value }) => {
    const { type: portType, direction } = builtInPort(type, name) ?? {};
    const key = portType === 'key' && direction === 'out' ? keyIn(name, value, version) : undefined;
    return key === undefined ? [] : resolve(scope, key);
  });
  return {
    formulas,
    naming,
    watched,
    extraResults,
    neverFails: type.neverFails,
    wakes: version === 4 && type.wakes,
  };
}

/** A call resets its tree when that ends. It makes no difference only under a parent that would do so too. */
function addsNothing({ node, parent }: Instance): boolean {
  const above = parent && typeOf(parent.node)!;
  const resets =
    above?.role !== 'composite' || (!!above.logic && above.resumes === 'running' && !above.wakes);
  return resets && !node.ports?.some(({ name }) => builtInPort(typeOf(node), name)?.type === 'script');
}

/** The keys that the user's own code, or a subtree's call, can write. */
function connectionsOf(project: Project, instance: Instance, scopes: readonly Scope[]): Partial<NodeFacts> {
  const { node, index, type, children } = instance;
  const [scope, inner] = [scopes[index]!, children[0] && scopes[children[0].index]];
  if (type.role === 'reference' && inner) {
    const loaded =
      inner.call === instance ? [...inner.literals.keys()].map((key) => resolve(inner, key)) : [];
    return { loaded, isTransparent: loaded.length === 0 && addsNothing(instance) };
  }
  if (type.role !== 'task' && type.role !== 'reference') return {};
  const ports = (node.ports ?? []).flatMap(({ name, value }) => {
    const key = isPortName(name) ? keyIn(name, value, versionOf(project)) : undefined;
    const direction = declarationOf(project, node)?.ports?.find((port) => port.name === name)?.direction;
    return key === undefined ? [] : { name, key: resolve(scope, key), direction };
  });
  return { ports };
}

export function factsOf(project: Project, outline: Outline): NodeFacts[] {
  const scopes = scopesIn(project, outline);
  const written = writtenNames(outline);
  return outline.map((instance) => ({
    ...factsOfNode(project, instance, scopes[instance.index]!, written),
    ...connectionsOf(project, instance, scopes),
  }));
}

export function portsAsRun(project: Project, outline: Outline): RunPort[][] {
  const [scopes, version] = [scopesIn(project, outline), versionOf(project)];
  return outline.map(({ node, index }) => {
    const values = new Map([
      ...(declarationOf(project, node)?.ports ?? []).map((port) => [port.name, port.default] as const),
      ...(withStandInPorts(project, btcppNodes, node).ports ?? []).map(
        ({ name, value }) => [name, value] as const,
      ),
    ]);
    return [...values].flatMap(([name, value]): RunPort[] => {
      if (value === undefined) return [];
      const key = isPortName(name) ? keyIn(name, value, version) : undefined;
      return [
        key === undefined
          ? { name, value, isForEngine: !isPortName(name) }
          : { name, key: resolve(scopes[index]!, key) },
      ];
    });
  });
}
