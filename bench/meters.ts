/** The processor time used so far, in milliseconds. Unlike the wall clock, it leaves out other programs' turns. */
export function cpuClock(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

export function cpuTime(work: () => void): number {
  const began = cpuClock();
  work();
  return cpuClock() - began;
}

/** The heap and all buffers. Buffers are given back only by the collection after the one that frees them. */
export function bytesInUse(): number {
  gc!();
  gc!();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

export function median(values: readonly number[]): number {
  return values.toSorted((first, second) => first - second)[values.length >> 1]!;
}
