import type { Page } from "@playwright/test";
import { PHONE, cell, score } from "./playing.ts";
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

test("a game that the computer began has only a record, and says so", async ({ page }) => {
  await openAsPupil(page, "game(start: 2, moves: fn(n) => [n - 1 for k in 1..1 if n > 0])");
  await page.getByLabel("Who begins").selectOption("Computer");
  await press(page, "0");
  await expect(page.getByText("there is no answer to be marked")).toBeVisible();
  await expect(page.getByRole("textbox", { name: "All moves" })).toHaveValue("1, 0");
  await expect(page.getByRole("status").filter({ hasText: "You win!" })).toBeFocused();
});

test("a pupil is warned of leaving only while the play is unfinished", async ({ page }) => {
  const warnings: string[] = [];
  page.on("dialog", (warning) => {
    warnings.push(warning.type());
    return warning.accept();
  });
  await openAsPupil(page, "pegs(discs: 2)");
  for (const keys of ["abacbc", "ab"]) {
    await expect(score(page)).toHaveText("Moves 0 Best 3");
    await page.keyboard.type(keys);
    await expect(score(page)).toContainText(`Moves ${String(keys.length / 2)}`);
    expect(warnings).toEqual([]);
    await page.reload();
  }
  expect(warnings).toEqual(["beforeunload"]);
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("the pad is whole, and so is Copy at the end", async ({ page }) => {
    await openAsPupil(page, 'board(4, piece: "king", clues: {1: "a4"})');
    await expect(page.getByRole("button", { name: "16" })).toBeInViewport({ ratio: 0.99 });

    await openAsPupil(page, "pegs(discs: 1)");
    await expect(score(page)).toHaveText("Moves 0 Best 1");
    await page.keyboard.type("ac");
    await expect(page.getByRole("button", { name: "Copy" })).toBeInViewport({ ratio: 0.99 });
  });
});
