import { join } from 'node:path';
import open from 'open';
import { isLogName } from '../debugger/file/recognise.ts';
import { DEFAULT_PORT } from '../live/link.ts';
import { readLogHeader } from '../live/log-file.ts';
import { plural } from '../model/limits.ts';
import { InputError } from '../model/problem.ts';
import { FileSet } from './file-set.ts';
import { isFolder } from './folders.ts';
import { Exit, UsageError, print, tell } from './output.ts';
import { type Overrides, eachOption } from './overrides.ts';
import { describeFinding, examine, findingOfError } from './report.ts';
import { logAt } from './robot-log.ts';
import type { RobotAddress } from './robot/address.ts';
import { beforeExit } from './robot/before-exit.ts';
import { loadZeromq } from './robot/zeromq.ts';
import { ServedFolder } from './served-folder.ts';
import { serveEditor } from './server.ts';

export interface EditOptions extends Overrides {
  readonly port?: number;
  readonly open: boolean;
  readonly robot?: RobotAddress;
  readonly control?: boolean;
}

async function openBrowser(address: string): Promise<void> {
  const giveUp = (): void => tell('No browser could be started: open the address yourself.');
  await open(address).then((browser) => browser.once('error', giveUp), giveUp);
}

/** Returns once the editor is being served. The server then keeps the process alive. */
export async function edit(named: readonly string[], options: EditOptions, appFolder: string): Promise<Exit> {
  const paths = named.filter((path) => !isLogName(path));
  const [log, secondLog] = named.filter(isLogName).map(logAt);
  if (secondLog) throw new UsageError('Only one log can be opened at a time.');
  try {
    if (log) await readLogHeader(log);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    tell(describeFinding(findingOfError(error, log!.name)));
    return Exit.Problem;
  }
  const { tree, set, setting, robot, control = false } = options;
  if (control && !robot) throw new UsageError('--control needs --robot.');
  const zeromq = robot && (await loadZeromq(join(appFolder, '../..')));
  const given = eachOption(options).map(([words]) => words);
  const overrides = given.length > 0 ? { tree, set, setting } : undefined;
  if (overrides && paths.length === 0) throw new UsageError(`${given[0]} needs files to apply to.`);
  const folder = paths.length === 1 && (await isFolder(paths[0]!)) ? paths[0]! : undefined;
  const served = folder === undefined ? new FileSet(paths, overrides) : new ServedFolder(folder, overrides);
  const found = served instanceof ServedFolder ? await served.found() : undefined;
  if (found && found.projects.length > 1) {
    const skipped = found.skipped.length > 0 ? `, and skipped ${plural(found.skipped.length, 'file')}` : '';
    tell(
      `Found ${plural(found.projects.length, 'project')}${skipped}. The page lists them, with their problems.`,
    );
  } else if (paths.length > 0) {
    const { opened, findings } = await examine(paths, { ...overrides, mend: true });
    findings.map(describeFinding).forEach(tell);
    if (!opened) return Exit.Problem;
  }
  const { address, port, hub } = await serveEditor(appFolder, served, options.port, log);
  if (options.port === undefined && port !== DEFAULT_PORT) {
    tell(
      `Port ${DEFAULT_PORT} is in use. Recent projects that your browser keeps for that port will not show on this one.`,
    );
  }
  await print([`Tickwood is running at ${address}`, 'Press Ctrl+C to stop.']);
  if (robot && zeromq) {
    const { Bridge } = await import('./robot/bridge.ts');
    const bridge = new Bridge(hub, { zeromq, address: robot, mayControl: control, tell });
    beforeExit(() => bridge.stop());
  }
  if (options.open) await openBrowser(address);
  return Exit.Fine;
}
