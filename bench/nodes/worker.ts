// Times one kind of node in Tickwood and in mistreevous, in turns, and prints their nanoseconds a node for ../nodes.ts.
import { BehaviourTree, State } from 'mistreevous';
import { Team, compile } from 'tickwood';
import { cpuTime, median } from '../meters.ts';
import { type Actor, KINDS, type Kind, METHODS, PROJECT, SUBTREES } from './kinds.ts';

const COUNT = 1000;
const WARM_UP_TICKS = 300;
const ROUNDS = 7;
const ROUND_MS = 25;

interface Contender {
  readonly tick: () => unknown;
  /** What its tasks and its writes have added up to. */
  readonly total: () => number;
}

function tickwood({ node }: Kind): Contender {
  const actor: Actor = { calls: 0 };
  const root = { type: 'sequence', children: Array.from({ length: COUNT }, () => node) };
  const agent = compile<Actor>(
    { ...PROJECT, trees: [{ name: 'Root', root }, ...PROJECT.trees] },
    {
      Work: (own) => ++own.calls > 0,
      Miss: (own) => ++own.calls < 0,
      Use: (own, { args }) => (own.calls += args[0]) > 0,
    },
  ).spawn(actor, { team: new Team() });
  return {
    tick: () => (agent.send('noise', 1), agent.tick(1 / 60)),
    total: () => actor.calls + (agent.blackboard.get('count') as number),
  };
}

function mistreevous({ definition }: Kind): Contender {
  const agent = Object.assign(Object.create(METHODS) as typeof METHODS, {
    calls: 0,
    ...Object.fromEntries(PROJECT.blackboard.map(({ key, value }) => [key, value])),
  });
  const tree = new BehaviourTree(
    `root { sequence { ${`${definition} `.repeat(COUNT)} } } ${SUBTREES}`,
    agent,
    {
      getDeltaTime: () => 1 / 60,
    },
  );
  return {
    tick() {
      tree.step();
      if (tree.getState() !== State.SUCCEEDED) throw new Error(`"${definition}" did not succeed.`);
    },
    total: () => agent.calls + (Reflect.get(agent, 'count') as number),
  };
}

function timeTicks({ tick }: Contender, ticks: number): number {
  return cpuTime(() => {
    for (let done = 0; done < ticks; done++) tick();
  });
}

/** Gives a timer of one tick, which runs enough of them to be exact. */
function timerOf(contender: Contender): () => number {
  let ticks = 8;
  while (timeTicks(contender, ticks) < ROUND_MS) ticks *= 2;
  return () => timeTicks(contender, ticks) / ticks;
}

const kind = KINDS[process.argv[2]!]!;
const contenders = [tickwood(kind), mistreevous(kind)];
const [ours, theirs] = contenders.map((contender) => (timeTicks(contender, 3), contender.total()));
if (ours !== theirs) throw new Error(`The two did different work: ${ours} and ${theirs}.`);
for (const contender of contenders) timeTicks(contender, WARM_UP_TICKS);
const timers = contenders.map(timerOf);
const rounds = Array.from({ length: ROUNDS }, () => timers.map((time) => time()));
console.log(JSON.stringify(timers.map((_, at) => (median(rounds.map((round) => round[at]!)) * 1e6) / COUNT)));
