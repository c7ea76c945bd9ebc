// However long a script's words are, only their start is laid out.

import type { Page } from "@playwright/test";
import { message, play } from "./playing.ts";
import { enter, expect, open, output, run, start, test } from "./support.ts";

const LONG = 'let long = "x" * 10^6\n';

async function expectClipped(page: Page): Promise<void> {
  const longest = await page.evaluate(() => {
    const texts = [...document.querySelectorAll("body *")].flatMap((element) => [
      ...[...element.childNodes].map((node) => node.nodeValue),
      ...["alt", "aria-label", "title"].map((name) => element.getAttribute(name)),
    ]);
    return Math.max(...texts.map((text) => (text?.includes("xxxx") ? text.length : 0)));
  });
  expect(longest).toBeGreaterThan(0);
  expect(longest).toBeLessThanOrEqual(5000);
}

test("errors, file names, prompts and entries are clipped", async ({ page }) => {
  await open(page);
  await run(page, `${LONG}save("", long + ".txt")\nfail(long * 20)`, "Failed");
  await expect(output(page).getByRole("alert")).toContainText("xxxx");
  await expectClipped(page);

  await start(page, `${LONG}input(long)`);
  await expect(page.getByRole("button", { name: "No more input" })).toBeVisible();
  await expectClipped(page);

  await run(page, "1");
  await enter(page, `len("${"x".repeat(300_000)}")`);
  await expect(output(page)).toContainText("300000");
  await expectClipped(page);
});

for (const [kind, code] of Object.entries({
  cells: 'board(edges: [[long, "b"], ["b", "c"]])',
  pegs: 'pegs(start: dict([[long, [1]], ["B", []], ["C", []]]))',
  spots: 'spots(points: dict([[long, [0, 0]], ["B", [1, 0]]]))',
  moves: "puzzle(start: 0, moves: fn(n) => dict([[long, 1]]), goal: 1)",
})) {
  test(`the names of ${kind} are clipped`, async ({ page }) => {
    await play(page, `${LONG}show(${code})`);
    await expectClipped(page);
  });
}

test("a failure in a play is clipped", async ({ page }) => {
  await open(page);
  await run(page, `${LONG}let p = puzzle(start: 0, moves: fn(n) => fail(long), goal: 1)\nprint(1)`);
  await page.getByRole("button", { name: "Play p" }).click();
  await expect(message(page)).toContainText("xxxx");
  await expectClipped(page);
});
