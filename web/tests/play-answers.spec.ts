import type { Page } from "@playwright/test";
import { cell } from "./playing.ts";
import { linkOf, press } from "./sharing.ts";
import { expect, open, output, run, test } from "./support.ts";

async function openAsPupil(page: Page, text: string): Promise<void> {
  const puzzle = { type: "coded", steps: [{ text, answers: [] }], choice: { type: "last" } };
  await page.goto(linkOf({ title: "", task: "", puzzle, files: [] }, "", "puz1p"));
  await expect(page.getByRole("button", { name: "Hint" })).toBeEnabled();
}

const PLAYS: Record<string, { code: string; finish: (page: Page) => Promise<void> }> = {
  pegs: { code: "pegs(discs: 2)", finish: (page) => page.keyboard.type("abacbc") },
  clues: {
    code: 'board(2, piece: "wazir", clues: {2: "a1"})',
    async finish(page) {
      for (const [name, number] of Object.entries({ b2: "4", a2: "3", b1: "1" })) {
        await cell(page, name).click();
        await page.keyboard.type(number);
      }
    },
  },
  "odd names": {
    code: 'puzzle(start: 0, goal: 3, moves: fn(n) => {"a, b": n + 5, a: n + 1, b: n + 2})',
    async finish(page) {
      for (const name of ["a", "b"]) await press(page, name);
    },
  },
  game: {
    code: "game(start: 2, moves: fn(n) => 0..<n)",
    finish: (page) => press(page, "0"),
  },
};

for (const [kind, { code, finish }] of Object.entries(PLAYS)) {
  test(`mark accepts the answer that a pupil copies: ${kind}`, async ({ page, context }) => {
    await context.grantPermissions(["clipboard-read", "clipboard-write"]);
    await openAsPupil(page, code);
    await finish(page);
    await page.getByRole("button", { name: "Copy" }).first().click();
    await expect(page.getByText("Copied")).toBeVisible();
    const answer = await page.evaluate(() => navigator.clipboard.readText());
    await expect(page.getByRole("textbox", { name: "Your answer" })).toHaveValue(answer);

    const teacher = await context.newPage();
    await open(teacher);
    await run(teacher, `print("correct:", mark(${code}, '${answer}').correct)`);
    await expect(output(teacher)).toContainText("correct: true");
  });
}

test("a pupil is shown no code when the puzzle has an error", async ({ page }) => {
  const code = "puzzle(start: 1, goal: 2, moves: fn(n) => [0, 2], draw: fn(n) => 4 // n)";
  await openAsPupil(page, code);
  await press(page, "0");
  await expect(page.getByRole("main")).toContainText("The puzzle itself has an error.");
  await expect(page.getByRole("main")).not.toContainText("fn(");
});
