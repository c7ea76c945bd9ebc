// The computer's replies in whole games of Sprouts: from the person's move until the reply shows.

import type { Locator, Page } from "@playwright/test";
import { message, play, score } from "../tests/playing.ts";
import { expect, test } from "../tests/support.ts";

const GAMES = 3;

declare global {
  interface Window {
    replyTimes: number[];
  }
}

/** Times in the page, so that the time that Playwright takes does not count. */
function watchReplies(news: Locator): Promise<void> {
  return news.evaluate((element) => {
    window.replyTimes = [];
    let moved = 0;
    addEventListener("keydown", () => (moved = performance.now()), { capture: true });
    new MutationObserver(() => {
      if (element.textContent.includes("The computer played")) {
        window.replyTimes.push(performance.now() - moved);
      }
    }).observe(element, { childList: true, subtree: true });
  });
}

/** Chooses pairs of spots at once and at random, until one is a move. */
async function takeTurn(page: Page, random: () => number): Promise<void> {
  const paper = page.getByRole("group", { name: "Paper" });
  const live = paper.getByRole("button", { name: /(life|lives)$/ });
  const confirm = page.getByRole("button", { name: "Draw", exact: true });
  const isUnsettled = async (): Promise<boolean> =>
    (await paper.getByRole("button", { pressed: true }).count()) > 0 &&
    !(await confirm.isVisible());

  for (;;) {
    const before = await score(page).innerText();
    const count = await live.count();
    await live.nth(random() % count).press("Enter");
    await live.nth(random() % count).press("Enter");
    await expect.poll(isUnsettled, { intervals: [10] }).toBe(false);

    const asks = await confirm.isVisible();
    if (asks) await confirm.press("Enter");
    if (asks || (await score(page).innerText()) !== before) return;
  }
}

test("the computer's replies", async ({ browser }) => {
  let seed = 1;
  const random = (): number => (seed = (seed * 48271) % 2147483647);

  const rows: Record<string, Record<string, number>> = {};
  for (const game of [
    "spots(6)",
    "spots(9)",
    "spots(10)",
    "spots(11)",
    "spots(11, misere: true)",
  ]) {
    const times: number[] = [];
    let guesses = 0;
    for (let count = 0; count < GAMES; count++) {
      const page = await browser.newPage({ reducedMotion: "reduce" });
      await play(page, `show(${game})`);
      await watchReplies(message(page));

      for (let made = 2; !/win/.test(await message(page).innerText()); made += 2) {
        await takeTurn(page, random);
        await expect(page.getByRole("dialog")).toContainText(
          new RegExp(`Moves ${made}(?!\\d)|Winner`),
        );
        if (/guessing/.test(await message(page).innerText())) guesses += 1;
      }
      times.push(...(await page.evaluate(() => window.replyTimes)));
      await page.close();
    }

    times.sort((a, b) => a - b);
    const at = (index: number): number => Math.round(times.at(index) ?? NaN);
    rows[game] = {
      replies: times.length,
      guesses,
      "median ms": at(times.length >> 1),
      "slowest ms": at(-1),
    };
  }
  console.table(rows);
});
