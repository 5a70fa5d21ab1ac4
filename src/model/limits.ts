/** The limits that hold in a game too. They stand apart so that its bundle goes without the others. */
export const RUN_LIMITS = {
  /** Levels of nodes in one tree, and in a run after its references are expanded. */
  nesting: 200,
  /** Nodes in a project, and in a run after its references are expanded. */
  nodes: 60_000,
  /** Levels of lists and objects in a blackboard value. */
  valueNesting: 32,
  /** The values, at any level, in what a Set writes to a field. */
  fieldValues: 10_000,
  expressionLength: 1000,
} as const;

/** Input past one of these is refused before any work that grows with it. */
export const LIMITS = {
  ...RUN_LIMITS,
  fileBytes: 16 * 1024 * 1024,
  /** How often a project's files may name others, as with an include. Those share one `fileBytes`. */
  namedFiles: 1000,
  /** The files and folders that are looked at when a folder is opened, and the text that is searched for trees. */
  folderEntries: 500_000,
  folderBytes: 256 * 1024 * 1024,
  /** Past it, a run's oldest ticks are dropped. It leaves room under 100 MB for what is worked out from them. */
  recordingBytes: 90_000_000,
  scenarioTicks: 100_000,
  codeLength: 100_000,
  /** Of each kind: characters, waypoints and walls. */
  worldThings: 100,
  /** The largest size, speed or coordinate in a world. */
  worldUnits: 100_000,
} as const;

export function nestsWithin(value: unknown, levels: number = LIMITS.valueNesting): boolean {
  if (typeof value !== 'object' || value === null) return true;
  return levels > 0 && Object.values(value).every((inner) => nestsWithin(inner, levels - 1));
}

export function formatCount(count: number): string {
  return count.toLocaleString('en');
}

export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  return `${formatCount(count)} ${count === 1 ? noun : nouns}`;
}
