export const DEFAULT_DT = 1 / 60;

const ROUNDING_ALLOWANCE = 1e-9;

/** Whether a sum of frame times has reached a duration: sixty frames of 1/60 s make a second. */
export function hasElapsed(elapsed: number, duration: number): boolean {
  return elapsed >= duration - ROUNDING_ALLOWANCE;
}

/**
 * Stands for a timer in the key of a run's state: the microseconds that are left, so 0 for any that has expired.
 * A duration of NaN is one that may yet change. Such a timer never expires for good, and gives its age instead.
 */
export function timerKey(elapsed: number, duration: number): number {
  if (hasElapsed(elapsed, duration)) return 0;
  return 1 + Math.round((Number.isFinite(duration) ? duration - elapsed : elapsed) * 1e6);
}
