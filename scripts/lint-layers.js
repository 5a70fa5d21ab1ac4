// The lint rule that holds the layers of src/. docs/architecture.md says what each folder is for.
import { dirname, relative, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';

const SOURCE = fileURLToPath(new URL('../src', import.meta.url));

const CORE = [
  'model',
  'files',
  'engine',
  'dialects',
  'simulation',
  'debugger',
  'explorer',
  'live',
  'library',
];
const FEATURES =
  `common help problems files debugging autopilot scenarios explorer timeline editing live world examples
  compare canvas palette lists code script picture inspector sharing`.split(/\s+/);
const APP = ['ui', 'session', ...FEATURES, 'shell'].map((folder) => `app/${folder}`);

/** A folder imports only those before it in its own list, so no two folders can form a cycle. */
const ORDERS = [
  [...CORE, ...APP],
  [...CORE, 'cli'],
];

/** What a folder may not import besides, as a pattern of the importing folder and one of the import. */
const BANS = [
  [/^(?!app\/)/, /^(react|react-dom|zustand|radix-ui)(\/|$)/, 'Only src/app has React and stores.'],
  [/^app\/ui$/, /^zustand/, 'Widgets have no stores.'],
  [/^app\/session$/, /^(react|react-dom|radix-ui)(\/|$)|^zustand$|\.tsx$/, 'The session has no React.'],
  [/^(?!app\/canvas$)/, /^@xyflow\//, 'Only src/app/canvas imports React Flow.'],
  [
    /^(?!dialects$|library$)/,
    /\/dialects\/[^/]+\//,
    'Name no dialect here: go through the list of dialects.',
  ],
  [/^/, /\/testing\//, 'Only tests import the helpers of tests.'],
];

function folderOf(path) {
  const [top, inner] = relative(SOURCE, path).split(sep);
  if (top === 'index.ts') return 'library';
  return top === 'app' ? `app/${inner}` : top;
}

function faultOf(file, specifier) {
  const from = folderOf(file);
  const order = ORDERS.find((folders) => folders.includes(from));
  if (!order) return `Add ${from} to the layers in scripts/lint-layers.js.`;
  const ban = BANS.find(([folder, imported]) => folder.test(from) && imported.test(specifier));
  if (ban || !specifier.startsWith('.')) return ban?.[2];
  const to = folderOf(resolve(dirname(file), specifier));
  const isAllowed = to === '..' || order.slice(0, order.indexOf(from) + 1).includes(to);
  return isAllowed ? undefined : `${from} may not import ${to}: layers point one way.`;
}

const layers = {
  create(context) {
    const check = ({ source }) => {
      const message = typeof source?.value === 'string' && faultOf(context.filename, source.value);
      if (message) context.report({ node: source, message });
    };
    return {
      ImportDeclaration: check,
      ImportExpression: check,
      ExportNamedDeclaration: check,
      ExportAllDeclaration: check,
    };
  },
};

export default { meta: { name: 'tickwood' }, rules: { layers } };
