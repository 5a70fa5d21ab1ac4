import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { expect } from '@playwright/test';
import type { Editor } from './editor.ts';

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

export function liveStatus(editor: Editor) {
  return editor.page.getByRole('status', { name: 'Live link' });
}

export async function attachTo(editor: Editor, agent: string) {
  await editor.page.getByRole('tab', { name: /^Live/ }).click();
  await editor.button(agent, editor.panel('Live')).click();
  await expect(liveStatus(editor)).toContainText(`${agent} · live`);
}
