import type { Base, IdSource, NamedFile, ParsedFile, Span } from '../../../model/dialect.ts';
import { patched } from '../../../model/edits/update.ts';
import { headerOf } from '../../../model/header.ts';
import { freshId } from '../../../model/ids.ts';
import { memoByIdentity } from '../../../model/memo.ts';
import type { NodeType } from '../../../model/node-type.ts';
import { InputError } from '../../../model/problem.ts';
import type { Id, TaskDeclaration, Tree, TreeNode } from '../../../model/project.ts';
import type { TextFile } from '../../../model/text-file.ts';
import { isRefusedId } from '../names.ts';
import { btcppNodes } from '../node-set.ts';
import { VERSION_SETTING } from '../version.ts';
import { type Element, type Markup, XML_NAME, attributeOf, childrenTagged, descendants } from './markup.ts';
import { KIND_TAGS, isExplicit, modelsIn } from './models.ts';
import { parseMarkup } from './parse.ts';
import { impliedVersion, statedVersion } from './versions.ts';

export interface ReadXml extends ParsedFile {
  readonly markup: Markup;
  /** The element of each definition and node. */
  readonly elements: ReadonlyMap<Id, Element>;
}

const rootIfSound = memoByIdentity((file: TextFile): Element | undefined => {
  try {
    return parseMarkup(file).root;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
});

const modelsOfFile = memoByIdentity(modelsIn);

/** Those in a ROS package are left out, since only ROS can find them. */
export function includesOf(file: TextFile): NamedFile[] {
  const root = rootIfSound(file);
  return (root ? childrenTagged(root, 'include') : []).flatMap((element) => {
    const path = attributeOf(element, 'path');
    return path && attributeOf(element, 'ros_pkg') === undefined ? [{ path, line: element.line }] : [];
  });
}

export function builtIn(id: string | undefined): NodeType | undefined {
  return id === undefined || isExplicit(id) ? undefined : btcppNodes.nodeTypes.get(id);
}

/** Whether one of the user's nodes can be written in compact form. */
export function canBeTag(id: string): boolean {
  return XML_NAME.test(id) && !isRefusedId(id) && !isExplicit(id) && !builtIn(id) && id !== 'BehaviorTree';
}

/** The ID of the node type that the element stands for. */
export function typeIdOf(element: Element): string | undefined {
  return isExplicit(element.tag) ? attributeOf(element, 'ID') : element.tag;
}

/** Whether its `ID` attribute says what it is. On any other element that is just one more port. */
export function takesId(tag: string): boolean {
  return isExplicit(tag) || builtIn(tag)?.role === 'reference';
}

/** The kind that each ID's uses show: an explicit form, or else the most children that any has. */
function kindsInUse(nodes: readonly Element[]): Map<string | undefined, string> {
  const byCount = nodes.toSorted((first, second) => first.children.length - second.children.length);
  return new Map([
    ...byCount.map(
      ({ tag, children }) => [tag, ['Action', 'Decorator'][children.length] ?? 'Control'] as const,
    ),
    ...nodes.filter(({ tag }) => isExplicit(tag)).map((node) => [typeIdOf(node), node.tag] as const),
  ]);
}

function identify(element: Element, kindOf: (id: string) => string): Pick<TreeNode, 'type' | 'name'> {
  const { tag } = element;
  const id = typeIdOf(element);
  const type = builtIn(id);
  if (type?.role === 'reference' && id === tag)
    return { type: tag, name: attributeOf(element, 'ID') || undefined };
  if (type && type.role !== 'reference') return { type: type.type };
  const kind = isExplicit(tag) ? tag : kindOf(tag);
  return { type: kind === 'Control' || kind === 'Decorator' ? kind : 'Action', name: id || undefined };
}

function checkRoot(root: Element, file: string): void {
  const fail = (message: string, { line }: Element): never => {
    throw new InputError('malformed', message, { file, line });
  };
  if (root.tag !== 'root')
    fail(`A BehaviorTree.CPP file begins with <root>, but this has <${root.tag}>.`, root);
  const version = attributeOf(root, 'BTCPP_format');
  if (version !== undefined && !statedVersion(root))
    fail(`BTCPP_format must be "3" or "4", not "${version}".`, root);
  for (const child of root.children) {
    const meant = ['BehaviorTree', 'TreeNodesModel', 'include'].find(
      (tag) => tag.toLowerCase() === child.tag.toLowerCase().replace('behaviour', 'behavior'),
    );
    if (meant && meant !== child.tag)
      fail(`BehaviorTree.CPP does not know <${child.tag}>: write <${meant}>.`, child);
    if (builtIn(child.tag) || isExplicit(child.tag))
      fail(`<${child.tag}> must stand inside a <BehaviorTree>.`, child);
  }
  const definitions = childrenTagged(root, 'BehaviorTree');
  for (const definition of definitions) {
    if (definitions.length > 1 && !attributeOf(definition, 'ID'))
      fail('<BehaviorTree> needs an ID, since the file has more than one.', definition);
    const second = definition.children[1];
    if (second)
      fail('A <BehaviorTree> takes one top node, and this is a second. Put them in a <Sequence>.', second);
  }
}

/** The start tag alone, so that a parent's colour in the text does not cover its children. */
function spanOf({ tag, attributes, padding, endTag, from, to, line }: Element): Span {
  if (endTag === '') return { from, to, line };
  const written = attributes.map(({ lead, name, opener, raw }) => `${lead}${name}${opener}${raw}"`);
  return { from, to: from + `<${tag}${written.join('')}${padding}>`.length, line };
}

export function readXml(file: TextFile, nextId: IdSource, others: readonly TextFile[] = []): ReadXml {
  const markup = parseMarkup(file);
  const { root } = markup;
  checkRoot(root, file.name);
  const otherRoots = others.flatMap((other) => rootIfSound(other) ?? []);
  const models = [root, ...otherRoots].map(modelsOfFile);
  const modelNamed = (id: string): TaskDeclaration | undefined =>
    models.find((known) => known.has(id))?.get(id);
  const definitions = childrenTagged(root, 'BehaviorTree');
  const nodes = definitions.flatMap((definition) => descendants(definition));
  const used = kindsInUse(nodes);
  const kindOf = (id: string): string => {
    const model = modelNamed(id);
    // A model that calls it a leaf is stale if it has children.
    const isParent =
      model?.kind === 'composite' || (model?.kind === 'decorator' && used.get(id) !== 'Control');
    return isParent ? KIND_TAGS[model.kind] : used.get(id)!;
  };
  const entry = attributeOf(root, 'main_tree_to_execute') || undefined;
  const elements = new Map<Id, Element>();

  const trees = definitions.map((definition): Tree => {
    const name = attributeOf(definition, 'ID') || btcppNodes.defaultEntry;
    let position = 0;
    const claim = (element: Element): Id => {
      const id = nextId(name, position++);
      elements.set(id, element);
      return id;
    };
    const toNode = (element: Element): TreeNode => {
      const fields = ['name', '_description', takesId(element.tag) && 'ID'];
      const ports = element.attributes
        .filter((attribute) => !fields.includes(attribute.name))
        .map((attribute) => ({ name: attribute.name, value: attribute.value }));
      return patched<TreeNode>(
        {
          id: claim(element),
          ...identify(element, kindOf),
          args: [],
          children: element.children.map(toNode),
        },
        {
          label: attributeOf(element, 'name') || undefined,
          comment: attributeOf(element, '_description') || undefined,
          disabled: element.off && true,
          ports: ports.length > 0 ? ports : undefined,
        },
      );
    };
    const id = claim(definition);
    return { id, name, root: definition.children[0] ? toNode(definition.children[0]) : null, loose: [] };
  });

  const conditions = new Set(nodes.filter(({ tag }) => tag === KIND_TAGS.condition).map(typeIdOf));
  const inferred = [...conditions].flatMap((name): TaskDeclaration[] =>
    name && !modelNamed(name) ? [{ name, kind: 'condition', parameters: [] }] : [],
  );
  const tasks = [...models[0]!.values(), ...inferred].filter(({ name }) => !builtIn(name));
  const isAmongV4 = otherRoots.some(
    (other) => statedVersion(other) === 4 && childrenTagged(other, 'BehaviorTree').length > 0,
  );
  const version = statedVersion(root) ?? (isAmongV4 ? 4 : impliedVersion(trees));
  const spans = new Map([...elements].map(([id, element]) => [id, spanOf(element)]));
  const header = headerOf({
    entry,
    settings: [{ name: VERSION_SETTING.name, value: String(version) }],
    tasks,
  });
  return { trees, spans, header, markup, elements };
}

/** A file as it was opened, its nodes with the ids that they were given then. */
export const readBase = memoByIdentity(({ text, ids }: Base): ReadXml => {
  const next = ids.values();
  return readXml({ name: '', text }, () => next.next().value ?? freshId());
});
