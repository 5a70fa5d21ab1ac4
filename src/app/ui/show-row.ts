/** A ref for the current row of a list, which scrolls it into view when it becomes so. */
export function showRow(row: HTMLElement | null): void {
  row?.scrollIntoView({ block: 'nearest' });
}
