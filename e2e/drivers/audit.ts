import { AxeBuilder } from '@axe-core/playwright';
import { type Page, expect } from '@playwright/test';

/** Audits the page or, where only a dialog is new, that part. */
export async function audit(page: Page, screen: string, part = 'html') {
  await expect(page.locator(part)).toBeVisible();
  // The app has no frames, and the default mode opens a second page to merge the results of frames.
  const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ['violations'] });
  const { violations } = await axe.include(part).analyze();
  const found = violations.flatMap(({ id, nodes }) =>
    nodes.map(({ target, failureSummary }) => `${id} at ${target.join()}: ${failureSummary}`),
  );
  expect.soft(found, screen).toEqual([]);
}
