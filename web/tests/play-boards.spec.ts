import { PHONE, cell, control, message, play, score } from "./playing.ts";
import { expect, test } from "./support.ts";

const TOUR = "a3 c2 a1 b3 d2 b1 c3 d1 b2 d3 c1 a2".split(" ");
const HIDATO = 'board(4, piece: "king", clues: {1: "a4", 6: "c3", 16: "a1"})';

test("a tour is played with the mouse, from the picture of its solution", async ({ page }) => {
  await play(page, "show(solve(board(3x4)))");
  await expect(score(page)).toHaveText("Moves 0 Best 12");

  await cell(page, "a3").click();
  await expect(cell(page, "a3")).toHaveAccessibleName("a3, number 1, current");
  await expect(page.getByRole("gridcell", { name: "legal" })).toHaveCount(2);
  await cell(page, "b3").click();
  await expect(message(page)).toHaveText("Step 2 goes from a3 to b3, which is not a move.");

  await control(page, "Hint").click();
  await expect(message(page)).toHaveText(/^Hint: (b1|c2)$/);
  await expect(page.getByRole("gridcell", { name: "legal, hint" })).toHaveCount(1);

  for (const name of TOUR.slice(1)) await cell(page, name).click();
  await expect(message(page)).toContainText("Solved in 12 moves!");
  await expect(message(page)).toContainText("That is the best possible.");

  await control(page, "Undo").click();
  await expect(cell(page, "a2")).toHaveAccessibleName("a2, legal");
  await control(page, "Restart").click();
  await expect(page.getByRole("gridcell", { name: "number" })).toHaveCount(0);
});

test("clicks that come faster than the answers all count", async ({ page }) => {
  await play(page, "board(3x4)");
  await page.getByRole("gridcell").evaluateAll((cells: HTMLElement[], tour) => {
    for (const name of tour) cells.find((cell) => cell.ariaLabel?.startsWith(name))?.click();
  }, TOUR);
  await expect(message(page)).toContainText("Solved in 12 moves!");
});

test("arrow keys skip holes, and a dead end is told", async ({ page }) => {
  await play(page, 'board(3, piece: "wazir", holes: ["b3", "b2"])');
  for (const key of ["ArrowRight", "ArrowDown", "Enter", "ArrowUp", "Space"]) {
    await page.keyboard.press(key);
  }
  await expect(cell(page, "c3")).toHaveAccessibleName("c3, number 2, current");
  await expect(message(page)).toContainText("Stuck.");
});

test("layers, graphs and words are played like any board", async ({ page }) => {
  await play(page, 'board(2x2x2, piece: "wazir")');
  await page.keyboard.press("Enter");
  await expect(score(page)).toContainText("Moves 1");
  const layer = page.getByRole("grid", { name: "layer 1" });
  await expect(layer.getByRole("gridcell", { name: "legal" })).toHaveAccessibleName(/^\[0, 0, 1]/);

  await play(page, 'board(edges: [["<b>", "Rome"], ["Rome", "Oslo"]])');
  for (const name of ["<b>", "Rome", "Oslo"]) await cell(page, name).click();
  await expect(message(page)).toContainText("Solved in 3 moves!");

  await play(page, 'board(piece: "wazir", shape: ["pu zz le"])');
  for (const name of ["a1", "b1"]) await cell(page, name).click();
  await expect(page.getByText("Text so far: puzz")).toBeVisible();
  await control(page, "Restart").click();
  await expect(page.getByText("the cells spell a text")).toBeVisible();
});

test("numbers are typed anywhere, changed and erased, but clues stay", async ({ page }) => {
  await play(page, HIDATO);
  await cell(page, "d1").click();
  await page.keyboard.type("13");
  await expect(cell(page, "d1")).toHaveAccessibleName("d1, number 13");
  await page.keyboard.type("9\n");
  await expect(cell(page, "d1")).toHaveAccessibleName("d1, number 9");
  await page.keyboard.press("Backspace");
  await expect(cell(page, "d1")).toHaveAccessibleName("d1");

  await page.keyboard.type("2");
  await page.keyboard.press("ArrowUp");
  await expect(message(page)).toHaveText("2 on d1 is not a move from 1 on a4.");

  await cell(page, "c3").click();
  await page.keyboard.type("7");
  await expect(message(page)).toHaveText("The 6 on c3 is a clue, and cannot be changed.");
  await expect(cell(page, "c3")).toHaveAccessibleName("c3, clue 6");
});

test("digits reach the chosen cell from a button, and must be in range", async ({ page }) => {
  await play(page, HIDATO);
  await cell(page, "d1").click();
  await page.keyboard.type("0\n");
  await expect(message(page)).toHaveText("The numbers go from 1 to 16.");
  await control(page, "Hint").focus();
  await page.keyboard.type("13");
  await expect(cell(page, "d1")).toHaveAccessibleName("d1, number 13");
});

test("a hint on a board with clues gives its reason", async ({ page }) => {
  await play(page, 'board(1x3, piece: "wazir", clues: {1: "a1", 3: "c1"})');
  await control(page, "Hint").click();
  await expect(message(page)).toHaveText(/^Hint: .*b1.*\.$/);
  await page.getByRole("gridcell", { name: "hint" }).dblclick();
  await expect(message(page)).toContainText("Solved in 1 move!");
});

test("a board that is too large to lay out takes typed moves", async ({ page }) => {
  await play(page, "board(60)");
  await expect(page.getByText("too large to lay out")).toBeVisible();
  await page.getByRole("searchbox", { name: "Find or type a move" }).fill("a1");
  await page.keyboard.press("Enter");
  await control(page, "b3").click();
  await expect(message(page)).toHaveText("Move 2: b3.");
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("numbers come from a pad", async ({ page }) => {
    await play(page, HIDATO);
    await cell(page, "d1").tap();
    await control(page, "13").tap();
    await expect(cell(page, "d1")).toHaveAccessibleName("d1, number 13");
    await control(page, "Erase").tap();
    await expect(cell(page, "d1")).toHaveAccessibleName("d1");

    await cell(page, "b4").tap();
    await cell(page, "b4").tap();
    await expect(cell(page, "b4")).toHaveAccessibleName("b4, number 2, current");
    await expect(control(page, "Restart")).toBeInViewport({ ratio: 1 });
  });
});
