// Which parts of a folder are not the user's own work: those that git ignores, and those that tools generate.
import ignore, { type Ignore } from 'ignore';

export const IGNORE_FILE = '.gitignore';

interface Layer {
  /** The folder whose file gave the patterns. */
  readonly folder: string;
  readonly patterns: Ignore;
}

// A name such as "..." is a file's, not a way out of the folder.
const OPTIONS = { ignorecase: false, allowRelativePaths: true };

/** The `.gitignore` files that bear on one folder. A folder's path ends in `/`, and the top one's is empty. */
export class IgnoreRules {
  /** The deepest first, since it has the last word. */
  readonly #layers: readonly Layer[];
  /** The way from the top of the repository to the folder that paths start from. */
  readonly #start: string;

  constructor(layers: readonly Layer[] = [], start = '') {
    this.#layers = layers;
    this.#start = start;
  }

  ignores(path: string): boolean {
    for (const { folder, patterns } of this.#layers) {
      const { ignored, unignored } = patterns.test((this.#start + path).slice(folder.length));
      if (ignored || unignored) return ignored;
    }
    return false;
  }

  /** The rules inside a folder. `text` is that of its own `.gitignore`. */
  entering(path: string, text?: string): IgnoreRules {
    const whole = this.#start + path;
    // Where a deeper file took the folder back, a higher one must no longer ignore all that it holds.
    const layers = this.#layers.map(({ folder, patterns }): Layer => {
      const way = whole.slice(folder.length);
      if (way === '' || !patterns.ignores(way)) return { folder, patterns };
      const exception = `!/${way.replaceAll(/[\\*?[\]]/g, '\\$&')}`;
      return { folder, patterns: ignore(OPTIONS).add(patterns).add(exception) };
    });
    const own = text === undefined ? [] : [{ folder: whole, patterns: ignore(OPTIONS).add(text) }];
    return new IgnoreRules([...own, ...layers], this.#start);
  }

  /** The same rules, for paths that start from this folder. */
  startingAt(path: string): IgnoreRules {
    return new IgnoreRules(this.#layers, this.#start + path);
  }
}

/** The folders that Unity and ROS fill with copies, each with what stands beside it there. */
const GENERATED = new Map([
  ['Library', ['Assets', 'ProjectSettings']],
  ['build', ['src', 'install', 'devel', 'package.xml', 'CMakeLists.txt']],
  ['install', ['src', 'build', 'package.xml', 'CMakeLists.txt']],
]);

/** Users give folders these names too, so the name alone makes it only likely, and only at the top. */
export function generatedKind(path: string, beside: ReadonlySet<string>): 'sure' | 'likely' | undefined {
  const parts = path.split('/').slice(0, -1);
  const signs = GENERATED.get(parts.at(-1)!);
  if (signs?.some((sign) => beside.has(sign))) return 'sure';
  return signs && parts.length === 1 ? 'likely' : undefined;
}
