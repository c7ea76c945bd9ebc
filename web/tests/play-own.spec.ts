import { control, message, play, score } from "./playing.ts";
import { enter, expect, output, test } from "./support.ts";

const NIM = `game(
    start: 4,
    moves: fn(n) => [n - k for k in 1..2 if k <= n],
    draw: fn(n) => "o " * n,
)`;

test("a puzzle has its drawing, a button for each move, and its cost", async ({ page }) => {
  await play(
    page,
    `puzzle(start: 0, goal: 3, moves: fn(n) => {step: n + 1, "<i>jump": n + 2},
            cost: fn(a, b) => (b - a)^2, draw: fn(n) => [["x", n]])`,
  );
  await control(page, "<i>jump").focus();
  await page.keyboard.press("Enter");
  await expect(page.getByRole("img", { name: "puzzle at 2" })).toBeVisible();
  await expect(control(page, "<i>jump")).toBeFocused();
  await expect(score(page)).toHaveText("Moves 1 Cost 4 Best cost 3");

  await control(page, "Hint").click();
  await expect(message(page)).toHaveText("Hint: step");
  await control(page, "step").click();
  await expect(message(page)).toHaveText("Solved in 2 moves, at a cost of 5!The best costs 3.");
  await control(page, "Close").click();
  await expect(output(page).getByRole("figure")).toHaveCount(1);
});

test("very many moves are searched", async ({ page }) => {
  await play(
    page,
    "puzzle(start: 0, goal: 7777, moves: fn(n) => if n == 0 { 1..9000 } else { [] })",
  );
  await expect(page.getByText("60 of 9,000 moves shown")).toBeVisible();
  await page.getByRole("searchbox", { name: "Find or type a move" }).fill("7777");
  await page.keyboard.press("Enter");
  await expect(message(page)).toContainText("Solved in 1 move!");
});

test("the computer replies, begins and wins", async ({ page }) => {
  await play(page, NIM);
  await expect(score(page)).toHaveText("Moves 0 To move You Best play from start You win");
  await control(page, "2").click();
  await expect(message(page)).toContainText("The computer wins!");
  await control(page, "Undo").click();
  await expect(score(page)).toContainText("Moves 0");

  await page.getByLabel("Who begins").selectOption("Computer");
  await expect(message(page)).toHaveText("The computer played 3.");
  await expect(control(page, "Undo")).toBeDisabled();
});

test("two people take turns", async ({ page }) => {
  await play(page, NIM);
  await page.getByLabel("Opponent").selectOption("Two people");
  await control(page, "3").click();
  await expect(score(page)).toContainText("To move Player 2");
  await control(page, "1").click();
  await control(page, "Undo").click();
  await expect(score(page)).toContainText("Moves 1 To move Player 2");
  await control(page, "2").click();
  await control(page, "0").click();
  await expect(message(page)).toContainText("Player 1 wins!");
});

test("an error in the puzzle's own code is told, and the play goes on", async ({ page }) => {
  await play(page, "puzzle(start: 1, goal: 2, moves: fn(n) => [0, 2], draw: fn(n) => 4 // n)");
  await control(page, "0").click();
  await expect(message(page)).toContainText(/The puzzle itself has an error.*by zero/);
  await control(page, "2").click();
  await expect(message(page)).toContainText("Solved in 1 move!");
});

test("Stop and closing end a move that never would", async ({ page }) => {
  await play(
    page,
    `fn drawn(n) { while n == 0 {}; n }
     puzzle(start: 1, goal: 2, moves: fn(n) => [0, 2], draw: drawn)`,
  );
  await control(page, "0").click();
  await control(page, "Stop").click();
  await expect(message(page)).toContainText("Stopped.");
  await expect(score(page)).toContainText("Moves 0");

  await control(page, "0").click();
  await expect(control(page, "Stop")).toBeVisible();
  await control(page, "Close").click();
  await enter(page, "6 * 7");
  await expect(output(page)).toContainText("42");
});

test("a game ends in a draw or by its result", async ({ page }) => {
  await play(
    page,
    `game(start: 4, moves: fn(n) => {one: n - 1, two: n - 2},
          result: fn(n) => if n <= 0 { "loss" } else if n == 3 { "draw" })`,
  );
  await expect(score(page)).toContainText("Best play from start a draw");
  await control(page, "one").click();
  await expect(message(page)).toHaveText("A draw.You played one. The game is over.");
  await expect(score(page)).toContainText("Winner Nobody");

  await control(page, "Undo").click();
  await control(page, "two").click();
  await expect(message(page)).toHaveText(/The computer wins!.*The game is over/);
});

test("Left and Right have their own moves", async ({ page }) => {
  await play(page, "game(start: 0, left: fn(n) => {up: n + 1}, right: fn(n) => {down: n - 1})");
  await page.getByLabel("Opponent").selectOption("Two people");
  await expect(score(page)).toContainText("To move Player 1 (Left)");
  await control(page, "up").click();
  await expect(score(page)).toContainText("To move Player 2 (Right)");
  await expect(control(page, "down")).toBeVisible();
});
