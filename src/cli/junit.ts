export interface TestCase {
  readonly name: string;
  readonly failure: string | undefined;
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

export function junitReport(suite: string, cases: readonly TestCase[]): string {
  const counts = `tests="${cases.length}" failures="${cases.filter(({ failure }) => failure).length}"`;
  const lines = cases.map(({ name, failure }) => {
    const start = `    <testcase classname="${escaped(suite)}" name="${escaped(name)}"`;
    return failure ? `${start}><failure message="${escaped(failure)}"/></testcase>` : `${start}/>`;
  });
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites ${counts}>`,
    `  <testsuite name="${escaped(suite)}" ${counts}>`,
    ...lines,
    '  </testsuite>',
    '</testsuites>\n',
  ].join('\n');
}
