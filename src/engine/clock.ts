export const DEFAULT_DT = 1 / 60;

const ROUNDING_ALLOWANCE = 1e-9;

/** Whether a sum of frame times has reached a duration: sixty frames of 1/60 s make a second. */
export function hasElapsed(elapsed: number, duration: number): boolean {
  return elapsed >= duration - ROUNDING_ALLOWANCE;
}
