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

/**
 * The heap and all buffers, as the least of several readings. Buffers are given back only by the collection
 * after the one that frees them, and single readings are sometimes a page too high.
 */
export function bytesInUse(): number {
  const readings = Array.from({ length: 4 }, () => {
    gc!();
    const { heapUsed, arrayBuffers } = process.memoryUsage();
    return heapUsed + arrayBuffers;
  });
  return Math.min(...readings);
}

export function median(values: readonly number[]): number {
  return values.toSorted((first, second) => first - second)[values.length >> 1]!;
}
