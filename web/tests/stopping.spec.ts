// Scripts, entries and plays share one worker, and each may be in the way of another.

import type { Page } from "@playwright/test";
import { control, message, play, score } from "./playing.ts";
import { linkIn, openTool, press, scriptLink } from "./sharing.ts";
import { enter, expect, open, output, run, start, status, test, write } from "./support.ts";

const ENDLESS = "while true { }";
/** It never looks whether it should stop. */
const DEAF = "len(str(3^40000000))";

const playIt = (page: Page) => page.getByRole("button", { name: "Play it" });

async function queueEndlessEntries(page: Page): Promise<void> {
  await enter(page, ENDLESS, "Running…");
  await enter(page, ENDLESS, "Running…");
  await expect(page.getByRole("textbox", { name: "REPL" })).not.toContainText("while");
}

test("Stop, Run and a change of script drop the entries that wait", async ({ page }) => {
  await open(page);
  await write(page, "# not run");
  await page.goto(scriptLink("print(6 * 7)"));
  await expect(output(page)).toHaveText("42");

  await queueEndlessEntries(page);
  await press(page, "Stop");
  await expect(status(page)).toHaveText("Stopped");
  await enter(page, "1 + 1");

  await queueEndlessEntries(page);
  await run(page, "print(6 * 8)");
  await expect(output(page)).toHaveText("48");

  await queueEndlessEntries(page);
  await press(page, "Back to my draft");
  await expect(output(page)).toHaveText("Press Run to run this script.");
});

test("a play waits for the script, and stops it only if asked to", async ({ page }) => {
  await open(page);
  await start(page, `print("begun")\nshow(pegs(discs: 2))\n${ENDLESS}`);
  await expect(output(page)).toContainText("begun");
  await playIt(page).click();
  await expect(page.getByRole("dialog")).toContainText("still running");
  await press(page, "Close");
  await playIt(page).click();
  await expect(status(page)).toHaveText("Running…");

  await press(page, "Stop it and play");
  await expect(score(page)).toContainText("Moves 0");
  await expect(status(page)).toHaveText("Stopped");
});

test("all that comes before an operation that never looks up is shown", async ({ page }) => {
  await open(page);
  await start(page, `print("one")\ntable([[2]])\nshow(board(3))\nprint("four")\n${DEAF}`);
  await expect(output(page)).toContainText("four");
  await expect(status(page)).toHaveText("Running…");
});

test("a script that is stopped by force takes its puzzles with it", async ({ page }) => {
  await open(page);
  await start(page, `show(pegs(discs: 2))\nprint("begun")\n${DEAF}`);
  await expect(output(page).getByRole("figure")).toHaveCount(1);
  await playIt(page).click();
  await press(page, "Stop it and play");
  await expect(page.getByRole("dialog")).toContainText("Run the script again");
  await press(page, "Close");
  await expect(playIt(page)).toBeDisabled();
});

test("after a play has ended the session, its puzzles need another run", async ({ page }) => {
  await open(page);
  await run(
    page,
    `show(board(5))\nlet deaf = puzzle(start: 0, moves: fn(n) => [if n > 0 { ${DEAF} } else { 1 }], goal: 2)`,
  );
  await press(page, "Play deaf");
  await control(page, "Stop").click();
  await expect(message(page)).toContainText("That has ended the play");
  await press(page, "Close");
  await expect(playIt(page)).toBeDisabled();
  await expect(page.getByRole("button", { name: "Play deaf" })).toBeDisabled();

  const dialog = await openTool(page, "Share");
  await linkIn(dialog, "Link for pupils");
  await press(dialog, "Close");
  await expect(playIt(page)).toBeEnabled();
});

test("Back closes the play of the script that it leaves", async ({ page }) => {
  await open(page);
  await page.goto(scriptLink("print(6 * 7)\nshow(board(5))"));
  await expect(output(page)).toContainText("42");
  await playIt(page).click();
  await expect(score(page)).toContainText("Moves 0");
  await page.goBack();
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await expect(output(page)).toContainText("Hanoi takes");
});

const spot = (page: Page, name: string) => page.getByRole("button", { name: `Spot ${name},` });

for (const [method, act] of Object.entries({
  spotsStroke: (page: Page) => spot(page, "A").dragTo(spot(page, "B"), { steps: 8 }),
  spotsWays: (page: Page) =>
    spot(page, "A")
      .press("Enter")
      .then(() => spot(page, "B").press("Enter")),
  spotsCourse: (page: Page) => control(page, "Hint").click(),
})) {
  test(`Sprouts can be stopped while ${method} gives no answer`, async ({ page }) => {
    await page.addInitScript((lost) => {
      window.Worker = class extends Worker {
        override postMessage(message: { method?: string }): void {
          if (message.method !== lost) super.postMessage(message);
        }
      };
    }, method);
    await play(page, "show(spots(points: {A: [0, 0], B: [1, 0], C: [2, 0]}))");
    await act(page);
    await expect(page.getByText(/(Reading|Tracing) the line|Looking for ways/)).toBeVisible();
    await control(page, "Stop").click();
    await expect(message(page)).toContainText("That has ended the play");
  });
}
