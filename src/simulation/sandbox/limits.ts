/** What one call of a task's code may use. All are counted, so a replay meets them at the same place. */
export const CODE_LIMITS = {
  /** Turns of any loop in the interpreter or its built-ins. */
  steps: 10_000_000,
  /** All of the interpreter's memory, of which about 10 MB is free for data. */
  memoryBytes: 16 * 1024 * 1024,
  stackBytes: 64 * 1024,
  logLines: 100,
  /** Longer lines and messages are cut. */
  lineLength: 1000,
  /** Blackboard writes and ready-made actions. */
  changes: 200,
  /** Characters of JSON, for the state and again for all else that is handed over. */
  dataLength: 100_000,
} as const;
