import type { Setting, Simulated } from '../../model/dialect.ts';
import { portValue } from '../../model/ports.ts';
import type { Project } from '../../model/project.ts';

export const LATEST_VERSION = '2.9.2';

export const VERSION_SETTING: Setting = {
  name: 'version',
  description: 'The version of beehave in your game, as addons/beehave/plugin.cfg gives it.',
  default: LATEST_VERSION,
  simulated,
};

/** Each change to beehave's rules, and the first version that has it. */
const CHANGES = {
  /** A plain or random selector passes an interrupt on to its held child. */
  selectorInterrupts: '2.7.6',
  /** A star or random sequence drops its held child when a child fails. */
  dropOnFailure: '2.7.8',
  /** A limiter counts within one run, not over the tree's life, and both limiters end a finished child. */
  limitsPerRun: '2.7.8',
  /** Composites interrupt idle children that an earlier tick reached, and most forget a finished child. */
  sweeps: '2.9.0',
  /** Every decorator holds any running child, ends a finished one, and is zeroed by an interrupt. */
  tidyDecorators: '2.9.0',
  /** A cooldown follows the clock, not the ticks that reach it. */
  clockCooldown: '2.9.2-dev',
  /** A delayer or a cooldown starts its child only once the wait is over. */
  lateStart: '2.9.2',
} as const;

/** Which of the changes a version has. */
export type Changes = Readonly<Record<keyof typeof CHANGES, boolean>>;

/** Orders versions, with one such as `2.9.2-dev` just before its release. Undefined unless the text begins with one. */
export function rankOf(version: string): number | undefined {
  const [, major, minor, patch = 0, suffix] = /^v?(\d+)\.(\d+)(?:\.(\d+))?(-)?/.exec(version) ?? [];
  if (major === undefined) return undefined;
  return Number(major) * 1e6 + Number(minor) * 1e3 + Number(patch) - (suffix ? 0.5 : 0);
}

export function versionOf({ settings }: Project): string {
  return portValue(settings, VERSION_SETTING.name)?.trim() || LATEST_VERSION;
}

function simulated({ settings }: Project): Simulated {
  const value = portValue(settings, VERSION_SETTING.name)?.trim() ?? '';
  return rankOf(value) === undefined
    ? { value: LATEST_VERSION, reason: 'no version number is set' }
    : { value, reason: 'it was set here or in plugin.cfg' };
}

/** Whether the project's beehave has what came in that version. One that cannot be read has everything. */
export function isAtLeast(project: Project, version: string | undefined): boolean {
  return version === undefined || (rankOf(versionOf(project)) ?? Infinity) >= rankOf(version)!;
}

export function changesIn(project: Project): Changes {
  const entries = Object.entries(CHANGES).map(([name, since]) => [name, isAtLeast(project, since)]);
  return Object.fromEntries(entries) as Changes;
}
