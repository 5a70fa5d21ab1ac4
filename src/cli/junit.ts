import { InvalidArgumentError } from 'commander';

export interface TestCase {
  readonly name: string;
  readonly failure?: string;
  /** Why it did not run. A failure outranks it. */
  readonly skipped?: string;
}

export interface TestSuite {
  readonly name: string;
  readonly cases: readonly TestCase[];
}

/** The ending keeps `--junit Guard.tickwood.json` from replacing a project. */
export function reportName(path: string): string {
  if (path.toLowerCase().endsWith('.xml')) return path;
  throw new InvalidArgumentError('It must end in .xml.');
}

/** XML cannot hold most control characters, nor half of a surrogate pair, even as references. */
function escaped(text: string): string {
  return text
    .replaceAll(/[&<>"\t\n\r]/g, (special) => `&#${special.charCodeAt(0)};`)
    .replaceAll(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, '?');
}

export function isJunitReport(text: string): boolean {
  return /^\s*(<\?xml[^>]*>\s*)?<testsuites?[\s/>]/.test(text);
}

function countsOf(cases: readonly TestCase[]): string {
  const failures = cases.filter(({ failure }) => failure).length;
  const skipped = cases.filter((one) => one.skipped && !one.failure).length;
  return `tests="${cases.length}" failures="${failures}"${skipped > 0 ? ` skipped="${skipped}"` : ''}`;
}

function suiteLines({ name: suite, cases }: TestSuite): string[] {
  const lines = cases.map(({ name, failure, skipped }) => {
    const start = `    <testcase classname="${escaped(suite)}" name="${escaped(name)}"`;
    const [tag, message] = failure ? ['failure', failure] : ['skipped', skipped];
    return message ? `${start}><${tag} message="${escaped(message)}"/></testcase>` : `${start}/>`;
  });
  return [`  <testsuite name="${escaped(suite)}" ${countsOf(cases)}>`, ...lines, '  </testsuite>'];
}

export function junitReport(suites: readonly TestSuite[]): string {
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites ${countsOf(suites.flatMap(({ cases }) => cases))}>`,
    ...suites.flatMap(suiteLines),
    '</testsuites>\n',
  ].join('\n');
}
