// Each kind of node, and the shortest way to do its work in mistreevous, which has no expressions and calls methods instead.
import { State } from 'mistreevous';

export interface Actor {
  calls: number;
}

export interface Kind {
  readonly node: object;
  readonly definition: string;
}

const node = (type: string, args: unknown[], ...children: object[]): object => ({ type, args, children });
const task = (name: string, ...args: unknown[]): object => ({ type: 'task', name, args });
const [work, miss] = [task('Work'), task('Miss')];
const [WORK, MISS] = ['action [Work]', 'action [Miss]'];
const isHealthy = node('check', ['health > 30']);

export const PROJECT = {
  format: 'tickwood',
  version: 2,
  trees: [
    { name: 'Plain', root: work },
    { name: 'Scoped', parameters: [{ name: 'by', kind: 'int' }], root: task('Use', { key: 'by' }) },
  ],
  blackboard: [
    { key: 'health', value: 100 },
    { key: 'count', value: 0 },
    { key: 'speed', value: 2 },
    { key: 'mode', value: 'search' },
    { key: 'items', value: [3] },
    { key: 'here', value: { x: 1, y: 2 } },
    { key: 'there', value: { x: 4, y: 6 } },
  ],
};

export const SUBTREES = `root [Plain] { ${WORK} } root [Scoped] { action [Use, 2] }`;

type Point = Record<'x' | 'y', number>;

interface Peer extends Actor, Record<'health' | 'count' | 'item' | 'best' | 'heard', number> {
  mode: string;
  items: number[];
  here: Point;
  there: Point;
}

const act = (change: (peer: Peer, value: number) => unknown) =>
  function (this: Peer, value: number): State {
    change(this, value);
    return State.SUCCEEDED;
  };

export const METHODS = {
  Work(this: Peer): State {
    return ++this.calls > 0 ? State.SUCCEEDED : State.FAILED;
  },
  Miss(this: Peer): State {
    return ++this.calls < 0 ? State.SUCCEEDED : State.FAILED;
  },
  Use(this: Peer, value: number): State {
    return (this.calls += value) > 0 ? State.SUCCEEDED : State.FAILED;
  },
  IsHealthy(this: Peer): boolean {
    return this.health > 30;
  },
  IsNear(this: Peer): boolean {
    return Math.sqrt((this.here.x - this.there.x) ** 2 + (this.here.y - this.there.y) ** 2) < 10;
  },
  IsMode(this: Peer, mode: string): boolean {
    return this.mode === mode;
  },
  IsBest(this: Peer, position: number): boolean {
    return this.best === position;
  },
  Count(this: Peer): State {
    this.count++;
    return State.SUCCEEDED;
  },
  Score: act((peer) => (peer.best = 50 > peer.health ? 0 : 1)),
  NextItem: act((peer) => (peer.item = peer.items[0]!)),
  Hear: act((peer) => (peer.heard = 1)),
};

export const KINDS: Readonly<Record<string, Kind>> = {
  Check: { node: isHealthy, definition: 'condition [IsHealthy]' },
  'Check with a function': {
    node: node('check', ['distance(here, there) < 10']),
    definition: 'condition [IsNear]',
  },
  Set: { node: node('set', ['count', 'count + 1']), definition: 'action [Count]' },
  '$key argument': { node: task('Use', { key: 'speed' }), definition: 'action [Use, $speed]' },
  Parallel: { node: node('parallel', [], work, work), definition: `parallel { ${WORK} ${WORK} }` },
  Race: { node: node('race', [], miss, work), definition: `race { ${MISS} ${WORK} }` },
  'Reactive fallback': {
    node: node('reactiveFallback', [], miss, work),
    definition: `selector { ${MISS} ${WORK} }`,
  },
  Random: {
    node: node('random', [{ int: 1 }, { int: 2 }], work, work),
    definition: `lotto [1, 2] { ${WORK} ${WORK} }`,
  },
  While: { node: node('while', [], isHealthy, work), definition: `${WORK} while(IsHealthy)` },
  Not: { node: node('not', [], miss), definition: `flip { ${MISS} }` },
  Repeat: { node: node('repeat', [{ int: 1 }], work), definition: `retry [1] { ${WORK} }` },
  Timeout: { node: node('timeout', [{ float: 1 }], work), definition: `${WORK} while(IsHealthy)` },
  Cooldown: {
    node: node('cooldown', [{ float: 0 }], work),
    definition: `sequence { condition [IsHealthy] ${WORK} }`,
  },
  Wait: { node: node('wait', [{ float: 0 }]), definition: 'wait [0]' },
  Subtree: { node: { type: 'tree', name: 'Plain' }, definition: 'branch [Plain]' },
  'Subtree with a parameter': {
    node: { type: 'tree', name: 'Scoped', args: [{ int: 2 }] },
    definition: 'branch [Scoped]',
  },
  Switch: {
    node: node('switch', ['mode', 'calm', 'search'], miss, work),
    definition: `selector { sequence { condition [IsMode, "calm"] ${MISS} } sequence { condition [IsMode, "search"] ${WORK} } }`,
  },
  Utility: {
    node: node('utility', ['50', 'health'], miss, work),
    definition: `sequence { action [Score] selector { sequence { condition [IsBest, 0] ${MISS} } ${WORK} } }`,
  },
  Every: { node: node('every', [{ float: 1 }], work, work), definition: `parallel { ${WORK} ${WORK} }` },
  'For each': {
    node: node('forEach', ['item', 'items'], work),
    definition: `sequence { action [NextItem] ${WORK} }`,
  },
  'Wait until': { node: node('waitUntil', ['health > 30']), definition: 'condition [IsHealthy]' },
  On: { node: node('on', ['noise', 'heard']), definition: 'action [Hear]' },
  Send: { node: node('send', ['alarm']), definition: 'action [Hear]' },
};
