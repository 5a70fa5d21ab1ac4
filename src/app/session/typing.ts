const BURST_MS = 1000;
let burst = { count: 0, at: 0 };

/** A key for `EditOptions.gesture` that makes each burst of typing one undo step. */
export function typingGesture(): string {
  const at = performance.now();
  burst = { count: burst.count + Number(at - burst.at > BURST_MS), at };
  return `typing ${burst.count}`;
}
