import { type Port, portValue } from '../../../model/ports.ts';
import type { Problem } from '../../../model/problem.ts';
import type { Project } from '../../../model/project.ts';
import { SIMULATED_VERSION } from '../node-set.ts';

export const VERSION_SETTING: Port = {
  name: 'version',
  description: `The version of beehave in your game, as its plugin.cfg gives it. ${SIMULATED_VERSION} is always the one simulated.`,
  default: SIMULATED_VERSION,
};

const DIFFERENCES = [
  { upTo: '2.8.3', text: 'Yours does not interrupt idle nodes.' },
  { upTo: '2.9.1', text: 'In yours, a cooldown runs down only in ticks that reach it.' },
];

export function checkVersion({ settings }: Project): Problem[] {
  const version = portValue(settings, VERSION_SETTING.name)?.trim();
  if (!version || version === SIMULATED_VERSION) return [];
  const number = /\d+(\.\d+)*/.exec(version)?.[0];
  const message = [
    `This project uses beehave ${version}, but its trees are simulated as ${SIMULATED_VERSION} runs them.`,
    ...DIFFERENCES.filter(
      ({ upTo }) => number && number.localeCompare(upTo, 'en', { numeric: true }) <= 0,
    ).map(({ text }) => text),
  ].join(' ');
  return [{ severity: 'warning', code: 'other-version', message }];
}
