// The parts of a play, as a person finds them.

import type { Locator, Page } from "@playwright/test";
import { expect, open, run } from "./support.ts";

export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

const panel = (page: Page): Locator => page.getByRole("dialog", { name: "Play" });

export const message = (page: Page): Locator => panel(page).getByRole("status");
export const score = (page: Page): Locator => page.getByRole("group", { name: "Score" });

export const control = (page: Page, name: string): Locator =>
  panel(page).getByRole("button", { name, exact: true });

export const cell = (page: Page, name: string): Locator =>
  page.getByRole("gridcell", { name: new RegExp(`^${name}(,|$)`) });

export const peg = (page: Page, name: string): Locator =>
  page.getByRole("button", { name: `Peg ${name}:` });

/** Runs a script, and begins to play its first picture. */
export async function play(page: Page, script: string): Promise<void> {
  await open(page);
  await run(page, script);
  await page.getByRole("button", { name: "Play it" }).first().click();
  await expect(score(page)).toContainText("Moves 0");
  await expect(score(page)).not.toContainText("…");
}
