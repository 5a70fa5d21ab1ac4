import { InvalidArgumentError } from 'commander';

export interface RobotAddress {
  /** An IPv6 address keeps its brackets. */
  readonly host: string;
  /** For requests. The robot announces its hooks' hits on the next port. */
  readonly port: number;
}

const USUAL_PORT = '1667';

export function robotAddress(text: string): RobotAddress {
  const [, host, digits = USUAL_PORT] = /^(\w[\w.-]*|\[[\da-f:.]+\])(?::(\d+))?$/i.exec(text) ?? [];
  const port = Number(digits);
  if (host === undefined || /^\d+$/.test(host) || /\.(xml|btproj|json)$/i.test(host))
    throw new InvalidArgumentError('Write HOST or HOST:PORT, as in localhost, 192.168.1.20:1667 or [::1].');
  if (port < 1 || port > 65_534) throw new InvalidArgumentError('The port must be from 1 to 65534.');
  return { host, port };
}
