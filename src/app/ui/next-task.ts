/** Lets the page paint and answer input in the middle of long work. */
export function nextTask(): Promise<void> {
  return new Promise((resume) => setTimeout(resume));
}
