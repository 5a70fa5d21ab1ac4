import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { expect } from '@playwright/test';
import type { Editor } from './editor.ts';
import { fileOnDisk } from './files.ts';

/** A real game in a process of its own, which can be stopped and started again. */
export class Game {
  readonly lines: string[] = [];
  readonly #command: readonly string[];
  #process: ChildProcess | undefined;

  constructor(...command: string[]) {
    this.#command = command;
  }

  start() {
    const [program, ...args] = this.#command;
    this.#process = spawn(program!, args, { stdio: ['ignore', 'pipe', 'inherit'] });
    createInterface(this.#process.stdout!).on('line', (line) => this.lines.push(line));
  }

  async stop() {
    if (this.#process?.kill('SIGKILL')) await once(this.#process, 'exit');
    this.#process = undefined;
  }

  async expectLine(line: string) {
    await expect.poll(() => this.lines).toContain(line);
  }
}

const built = (path: string) => JSON.stringify(new URL(`../../dist/lib/${path}`, import.meta.url).href);

const task = (name: string) => ({ type: 'task', name });
const alarm = { type: 'sequence', children: [{ type: 'check', args: ['alarm'] }, task('Fight')] };
export const CASTLE = {
  format: 'tickwood',
  version: 1,
  trees: [
    { name: 'Root', root: { type: 'reactiveFallback', children: [alarm, task('Patrol'), task('Sleep')] } },
  ],
  blackboard: [{ key: 'alarm', value: false }],
};

/** A hundred agents. It prints what the eighth starts and how many are asleep. */
const gameCode = (port: string, alarmed: number) => `
  import { compile, Status } from ${built('index.js')};
  import { connect } from ${built('live-node.js')};
  let sleepers = 0;
  const lasting = (name) => (index, task) => {
    if (task.isStarting && index === 7) console.log(name);
    if (task.isStarting && name === 'Sleep') console.log(++sleepers + ' asleep');
    return Status.Running;
  };
  const program = compile(${JSON.stringify(CASTLE)}, { Fight: lasting('Fight'), Patrol: lasting('Patrol'), Sleep: lasting('Sleep'), Wave: lasting('Wave') });
  connect(program, { name: 'Castle', port: ${port} });
  const agents = Array.from({ length: 100 }, (_, index) => program.spawn(index, { name: 'Guard ' + index }));
  if (${alarmed} in agents) agents[${alarmed}].blackboard.set('alarm', true);
  setInterval(() => agents.forEach((agent) => agent.tick(1 / 60)), 16);
`;

export async function castleGame(port: string, alarmed = -1) {
  return new Game(process.execPath, await fileOnDisk('game.mjs', gameCode(port, alarmed)));
}

export function liveStatus(editor: Editor) {
  return editor.page.getByRole('status', { name: 'Live link' });
}

export async function attachTo(editor: Editor, agent: string) {
  await editor.page.getByRole('tab', { name: /^Live/ }).click();
  await editor.button(agent, editor.panel('Live')).click();
  await expect(liveStatus(editor)).toContainText(`${agent} · live`);
}

/** With Guard 7 of the castle game attached: breaks, steps, pushes an edit and restarts the game. */
export async function debugCastle(editor: Editor, game: Game) {
  const { canvas, run, page } = editor;
  await run.expectStatuses({ alarm: 'failed', Patrol: 'running', Fight: 'idle' });

  await run.margin('Fight').click();
  await editor.enter('Value of alarm', 'true');
  await run.expectBreakAt('Fight');
  await expect(liveStatus(editor)).toContainText('trees held');
  await game.expectLine('Fight');
  const tick = await run.tick();
  await run.margin('Fight').click();
  await run.click('Step tick');
  await run.expectStatuses({ alarm: 'succeeded', Fight: 'running', Patrol: 'halted' });
  await canvas.select('Patrol');
  await expect(editor.inspector).toContainText(`Halted at tick ${tick}: Sequence has higher priority`);
  await run.click('Step tick');
  await run.expectTick(tick + 1);
  await expect(page.getByRole('slider', { name: 'Time' })).toHaveAttribute('max', String(tick + 1));
  await run.click('Step back');
  await expect(liveStatus(editor)).toContainText('the past is view-only');
  await run.playPast(tick + 5);

  await canvas.select('Sleep');
  await editor.press('Alt+ArrowUp', 'Alt+ArrowUp');
  await editor.button('Push to game', page).click();
  await game.expectLine('100 asleep');
  await run.expectStatuses({ Sleep: 'running', Fight: 'halted' });

  await game.stop();
  await expect(liveStatus(editor)).toContainText('waiting for it to come back');
  game.start();
  await expect(liveStatus(editor)).toContainText('Guard 7 · live');
  await run.expectStatuses({ Patrol: 'running', Sleep: 'idle' });
}
