import type { Locator } from "@playwright/test";
import { PHONE, control, message, peg, play, score } from "./playing.ts";
import { expect, test } from "./support.ts";

async function middle(locator: Locator): Promise<{ x: number; y: number }> {
  const box = await locator.boundingBox();
  if (!box) throw new Error("it does not show");
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

test("discs are dragged, and an illegal move gets its reason", async ({ page }) => {
  await play(page, "pegs(discs: 2)");
  await expect(page.getByRole("img", { name: "Goal" })).toHaveAccessibleName(/C: discs 2, 1$/);
  const drag = (disc: string, to: string): Promise<void> =>
    page.getByRole("group", { name: "Pegs" }).getByText(disc).dragTo(peg(page, to));

  await drag("1", "B");
  await expect(peg(page, "B")).toHaveAccessibleName("Peg B: disc 1");
  await drag("2", "B");
  await expect(message(page)).toContainText(/disc 2 on .*disc 1/);
  await drag("2", "C");
  await expect(score(page)).toHaveText("Moves 2 Best 3");
  await drag("1", "C");
  await expect(message(page)).toHaveText("Solved in 3 moves!That is the best possible.");
});

test("keys choose pegs, however fast they come", async ({ page }) => {
  await play(page, "pegs(discs: 2)");
  for (const key of ["Enter", "Escape", "Enter", "ArrowLeft", "Enter"]) {
    await page.keyboard.press(key);
  }
  await page.keyboard.type("cbac23");
  await expect(message(page)).toHaveText("Solved in 4 moves!The best takes 3.");
});

test("letters work wherever the focus is, and Esc asks before moves are lost", async ({ page }) => {
  await play(page, "pegs(discs: 2)");
  await control(page, "Hint").click();
  await page.keyboard.type("ab");
  await expect(score(page)).toContainText("Moves 1");

  const answers = [false, false, true];
  page.on("dialog", (question) => (answers.shift() ? question.accept() : question.dismiss()));
  for (const key of ["a", "Escape", "Escape", "Escape"]) await page.keyboard.press(key);
  await expect(score(page)).toContainText("Moves 1");
  expect(answers).toEqual([true]);
  await page.keyboard.press("Escape");
  await expect(score(page)).toBeHidden();
});

test("routes, capacities and colours are told in words", async ({ page }) => {
  const fields = 'goal: [[], [], ["2r", "1b"]], routes: "linear", capacity: [2, 2, 2]';
  await play(page, `pegs(start: [["2r", "1b"], [], []], ${fields})`);
  await expect(peg(page, "A")).toHaveAccessibleName("Peg A: discs 2r, 1b; holds 2; to B");
  await peg(page, "A").click();
  await expect(peg(page, "B")).toHaveAccessibleName(/legal$/);
  await peg(page, "C").click();
  await expect(message(page)).toHaveText("That move goes from A to C, which is no route.");

  await control(page, "Hint").click();
  await expect(message(page)).toHaveText("Hint: from A to B");
  await expect(peg(page, "B")).toHaveAccessibleName(/hint: to here$/);
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("many pegs are all in view", async ({ page }) => {
    await play(page, "pegs(8, discs: 12)");
    for (const name of "ABCDEFGH") await expect(peg(page, name)).toBeInViewport({ ratio: 0.99 });
  });

  test("a finger taps and drags", async ({ page, context }) => {
    await play(page, "pegs(discs: 2)");
    await peg(page, "A").tap();
    await peg(page, "B").tap();
    await expect(peg(page, "B")).toHaveAccessibleName("Peg B: disc 1");

    const screen = await context.newCDPSession(page);
    const [from, to] = [await middle(peg(page, "A").getByText("2")), await middle(peg(page, "C"))];
    await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [from] });
    await screen.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [to] });
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await expect(peg(page, "C")).toHaveAccessibleName("Peg C: disc 2");
  });
});
