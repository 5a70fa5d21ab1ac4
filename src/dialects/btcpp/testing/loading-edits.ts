import fc from 'fast-check';
import type { Document } from '../../../files/document.ts';
import { formProblemsOf } from '../../../files/scripts.ts';
import { renameTree } from '../../../model/edits/naming.ts';
import { wrapBranches } from '../../../model/edits/reshape.ts';
import { createNode, insertBranches } from '../../../model/edits/structure.ts';
import { declareTask } from '../../../model/edits/tasks.ts';
import { extractTree } from '../../../model/edits/trees.ts';
import { setNodeFields } from '../../../model/edits/update.ts';
import { freshId } from '../../../model/ids.ts';
import { allNodes } from '../../../model/lookup.ts';
import { withPort } from '../../../model/ports.ts';
import type { Problem } from '../../../model/problem.ts';
import type { Project } from '../../../model/project.ts';
import { edits } from '../../../model/testing/edits.ts';
import { validate } from '../../../model/validate.ts';
import { btcpp } from '../dialect.ts';
import { edited, open } from '../format/testing/round-trip.ts';
import { typeOf } from '../node-set.ts';
import type { Release } from '../release.ts';

const NAMES = ['A', 'Go', 'Go home', 'Root', 'a.b', 'Sleep', 'Switch', 'Switch2', 'BehaviorTree', 'Sub'];
const PORTS = ['n', 'speed', 'ID', '_skipIf', '_collapsed', '_autoremap', '__autoremap', 'msec'];
const VALUES = [
  '',
  '1',
  '-1',
  ' +2',
  '2,5',
  '1.5',
  '4294967296',
  'true',
  'FAILURE',
  'n := 1',
  '1;x',
  'n',
  '=',
  '{n}',
  '{n}',
  '{n}',
  ' {n} ',
  '{=}',
  '{@n}',
  '${n}',
];

type Pick = <Item>(items: readonly Item[]) => Item;

const anyNode = (project: Project, pick: Pick) => pick(allNodes(project)).node;

const EDITS: Record<string, (project: Project, pick: Pick) => Project> = {
  add(project, pick) {
    const type = pick([...btcpp.nodeTypes.values()]);
    const name =
      type.role === 'reference'
        ? pick(project.trees).name
        : type.role === 'task' || type.custom
          ? pick(NAMES)
          : undefined;
    const ports = type.ports
      .filter(() => pick([true, false]))
      .map((port) => ({ name: port.name, value: pick(['{n}', '{n}', '1', pick(VALUES)]) }));
    const node = createNode(type, { ...(name && { name }), ...(ports.length > 0 && { ports }) });
    const { id } = anyNode(project, pick);
    return type.children.max > 0
      ? wrapBranches(project, btcpp, [id], node)
      : insertBranches(project, btcpp, [node], { kind: 'child', parent: project.trees[0]!.root?.id ?? id });
  },
  setPort(project, pick) {
    const node = anyNode(project, pick);
    const own = typeOf(node)!.ports.map(({ name }) => name);
    const name = pick(own.length > 0 ? pick([own, own, PORTS]) : PORTS);
    return setNodeFields(project, node.id, {
      ports: withPort(node.ports, name, pick([...VALUES, undefined])),
    });
  },
  extractLabelled(project, pick) {
    const { id } = anyNode(project, pick);
    return extractTree(setNodeFields(project, id, { label: pick(NAMES) }), btcpp, [id], freshId());
  },
  nameTree: (project, pick) => renameTree(project, btcpp, pick(project.trees).id, pick(NAMES)),
  declarePort(project, pick) {
    const kind = pick(['tree', 'action'] as const);
    const port = {
      name: pick(['n', 'n', 'a b', 'name']),
      direction: 'in' as const,
      ...pick([{}, { default: '1' }]),
    };
    return declareTask(project, btcpp, kind === 'tree' ? pick(project.trees).name : 'Go', {
      kind,
      ports: [port],
    });
  },
};

/** The editor's edits, and more of those that bear on loading: any node type, port, value and name. */
export const loadingEdits = fc.oneof(
  edits(btcpp),
  ...Object.entries(EDITS).map(([name, edit]) =>
    fc.array(fc.noBias(fc.nat(9999)), { minLength: 16, maxLength: 16 }).map((numbers) =>
      Object.assign(
        (project: Project) => {
          let used = 0;
          const pick: Pick = (items) => items[numbers[used++ % numbers.length]! % items.length]!;
          return allNodes(project).length > 0 ? edit(project, pick) : project;
        },
        { [fc.toStringMethod]: () => `${name}(${numbers.join()})` },
      ),
    ),
  ),
);

/** Files for the edits to start from, in the release's version. */
export function startsFor(release: Release): Document[] {
  const [mark, call] = release === 'humble' ? ['', 'SubTreePlus'] : [' BTCPP_format="4"', 'SubTree'];
  const texts = [
    `<root${mark}><BehaviorTree><ReactiveSequence><Near/><Go/></ReactiveSequence></BehaviorTree></root>`,
    `<root${mark} main_tree_to_execute="Main">
      <BehaviorTree ID="Main"><Sequence>
        <Repeat num_cycles="{n}"><Action ID="Go"/></Repeat><${call} ID="Sub" n="{n}"/>
      </Sequence></BehaviorTree>
      <BehaviorTree ID="Sub"><RoundRobin><Condition ID="Near"/><Delay delay_msec="{m}"><Action ID="A"/></Delay></RoundRobin></BehaviorTree>
    </root>`,
  ];
  return texts.map((text) =>
    edited(open(text), (project) => ({ ...project, settings: withPort(project.settings, 'nav2', release) })),
  );
}

export function problemsOf(document: Document): Problem[] {
  return [...validate(document.project, btcpp), ...formProblemsOf(document, btcpp)];
}
