import type { Locator, Page } from "@playwright/test";
import { PHONE, control, message, play as begin } from "./playing.ts";
import { expect, test } from "./support.ts";

type Point = [number, number];

const game = (page: Page): Locator => page.getByRole("dialog");
const paper = (page: Page): Locator => game(page).getByRole("group", { name: "Paper" });
const spot = (page: Page, name: number | string): Locator =>
  paper(page).getByRole("button", { name: `Spot ${String(name)},` });

/** Spots at 0.17, 0.5 and 0.83 across the paper, and halfway down. */
const ROW = "spots(points: {A: [0, 0], B: [1, 0], C: [2, 0]})";

async function play(page: Page, code: string, opponent = "Two people"): Promise<void> {
  await begin(page, `show(${code})`);
  await game(page).getByLabel("Opponent").selectOption(opponent);
}

async function boxOf(locator: Locator) {
  const box = await locator.boundingBox();
  if (!box) throw new Error("it is not on the screen");
  return box;
}

/** A name stands for its spot, and a point for that share across and down the paper. */
async function onScreen(page: Page, stops: (Point | number | string)[]): Promise<Point[]> {
  const points: Point[] = [];
  for (const stop of stops) {
    const isPoint = Array.isArray(stop);
    const box = await boxOf(isPoint ? paper(page) : spot(page, stop));
    const [across, down] = isPoint ? stop : [0.5, 0.5];
    points.push([box.x + across * box.width, box.y + down * box.height]);
  }
  return points;
}

async function drag(page: Page, points: Point[], steps = 4): Promise<void> {
  for (const [index, [x, y]] of points.entries()) {
    await page.mouse.move(x, y, { steps: index === 0 ? 1 : steps });
    if (index === 0) await page.mouse.down();
  }
  await page.mouse.up();
}

async function draw(page: Page, ...stops: (Point | number | string)[]): Promise<void> {
  await drag(page, await onScreen(page, stops));
}

/** From A around B, and back. */
async function drawLoop(page: Page): Promise<void> {
  await draw(page, "A", [0.35, 0.27], [0.65, 0.3], [0.65, 0.7], [0.35, 0.73], "A");
  await expect(spot(page, "A")).toHaveAccessibleName("Spot A, 1 life");
}

/** Asks for a hint, and follows its dashed curve with the mouse. */
async function traceHint(page: Page): Promise<void> {
  await control(page, "Hint").click();
  const course = paper(page).locator(".course");
  await expect(course).toHaveAttribute("d", /^M/);
  const points = await course.evaluate((path: SVGPathElement) =>
    Array.from({ length: 25 }, (_, nth): Point => {
      const point = path.getPointAtLength((path.getTotalLength() * nth) / 24);
      const { x, y } = point.matrixTransform(path.getScreenCTM() ?? undefined);
      return [x, y];
    }),
  );
  await drag(page, points, 1);
}

test.describe("with a mouse", () => {
  test.use({ contextOptions: { reducedMotion: "reduce" } });

  test("a stroke is a move, which stays where it was drawn and can be undone", async ({ page }) => {
    await play(page, ROW);
    await draw(page, "A", [0.3, 0.8], [0.7, 0.8], "C");
    await expect(message(page)).toContainText("Player 1 played A(4)C");
    await expect(spot(page, "A")).toHaveAccessibleName("Spot A, 2 lives");
    expect((await boxOf(spot(page, 4))).y).toBeGreaterThan((await boxOf(spot(page, "B"))).y + 50);

    const firstLine = paper(page).locator(".spots-line .stroke").first();
    const drawn = await firstLine.getAttribute("d");
    await draw(page, "B", 4);
    await expect(spot(page, 4)).toHaveAccessibleName("Spot 4, dead");
    await control(page, "Undo").click();
    await expect(spot(page, 5)).toBeHidden();
    await expect(firstLine).toHaveAttribute("d", drawn ?? "");
  });

  test("a loop shuts a spot in, and a crossing is refused with its reason", async ({ page }) => {
    await play(page, ROW);
    await drawLoop(page);
    await draw(page, "B", [0.55, 0.1], "C");
    await expect(message(page)).toHaveText("A line may not cross another line.");
    await expect(paper(page).getByRole("img", { name: "Where the line went wrong" })).toBeVisible();
    await expect(spot(page, 5)).toBeHidden();

    await spot(page, "B").click();
    await spot(page, "C").click();
    await expect(message(page)).toContainText("B and C share no region");
  });

  test("each other broken rule is named", async ({ page }) => {
    await play(page, ROW);
    await draw(page, "A", "C");
    await expect(message(page)).toHaveText("A line may not run through spot B.");
    await draw(page, "A", [0.47, 0.2], [0.2, 0.2], "B");
    await expect(message(page)).toHaveText("A line may not cross itself.");
    await draw(page, "A", [0.4, 0.1]);
    await expect(message(page)).toContainText("must end at a spot");
    await drawLoop(page);
    await draw(page, "A", [0.04, 0.3], [0.04, 0.7], "A");
    await expect(message(page)).toHaveText("A loop needs two lives, and spot A has only one.");
  });

  test("tracing the hints beats the computer", async ({ page }) => {
    await play(page, "spots(3)", "Computer: perfect");
    const news = /The computer played|win/;
    for (let newest = 4; !(await message(page).innerText()).includes("win"); newest += 2) {
      await traceHint(page);
      await expect(spot(page, newest)).toBeVisible();
      await expect(message(page)).toContainText(news);
    }
    await expect(message(page)).toContainText("You win");
  });

  test("two people play misère Sprouts to its end", async ({ page }) => {
    await play(page, "spots(1, misere: true)");
    await expect(game(page)).toContainText("The last move loses");
    await draw(page, 1, [0.35, 0.3], [0.5, 0.15], [0.65, 0.3], 1);
    await draw(page, 2, 1);
    await expect(message(page)).toContainText("Player 1 wins");
  });

  test("a line joins the arms of two crosses", async ({ page }) => {
    await play(page, 'spots(2, variant: "brussels")');
    await draw(page, 1, 2);
    await expect(spot(page, 1)).toHaveAccessibleName("Spot 1, 3 free arms");
    await expect(spot(page, 3)).toHaveAccessibleName("Spot 3, 2 free arms");
  });

  test("a game that has no drawing has its moves as buttons", async ({ page }) => {
    await play(page, 'spots(2, surface: "torus")');
    await control(page, "1(3)2").click();
    await expect(message(page)).toContainText("Player 1 played 1(3)2");
    await expect(paper(page)).toBeHidden();
  });
});

test("a refusal goes when the next move is begun", async ({ page }) => {
  await play(page, "spots(1)");
  await game(page).getByLabel("Opponent").selectOption("Two people");
  await spot(page, "1").press("Enter");
  await spot(page, "1").press("Enter");
  await expect(message(page)).toContainText("played");
  await spot(page, "1").press("Enter");
  await spot(page, "1").press("Enter");
  await expect(message(page)).not.toContainText("played");
  await spot(page, "2").press("Enter");
  await expect(message(page)).toBeEmpty();
});

test("the keyboard chooses two spots, and steps through the ways between them", async ({
  page,
}) => {
  await play(page, ROW);
  await spot(page, "A").focus();
  await page.keyboard.press("ArrowRight");
  await expect(spot(page, "B")).toBeFocused();
  await page.keyboard.press("Enter");
  await page.keyboard.press("Escape");
  await expect(paper(page).getByRole("button", { pressed: true })).toHaveCount(0);

  await page.keyboard.press("Enter");
  await page.keyboard.press("Space");
  const ways = game(page).getByRole("group", { name: "Ways to draw the line" });
  await expect(ways).toContainText("1 of 2");
  await page.keyboard.press("ArrowRight");
  await expect(ways).toContainText("2 of 2");
  await expect(paper(page).locator(".course")).toHaveAttribute("d", /^M/);
  await page.keyboard.press("Enter");
  await expect(message(page)).toContainText("Player 1 played B(4)B[A]");
  await expect(spot(page, "B")).toBeFocused();
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a finger draws without scrolling, and the computer draws its reply", async ({ page }) => {
    await play(page, "spots(4)", "Computer: easy");
    const before = await boxOf(paper(page));
    const touch = await page.context().newCDPSession(page);
    for (const [index, [x, y]] of (await onScreen(page, [4, [0.2, 0.5], 1])).entries()) {
      const type = index === 0 ? "touchStart" : "touchMove";
      await touch.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x, y }] });
    }
    expect(await boxOf(paper(page))).toEqual(before);
    await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });

    await expect(message(page)).toContainText("You played 1(5)4. The computer played");
    await expect(paper(page).locator(".second.last .stroke")).toHaveAttribute("d", /^M/);
  });

  test("two taps join two spots", async ({ page }) => {
    await play(page, "spots(4)");
    await spot(page, 1).tap();
    await spot(page, 3).tap();
    await expect(message(page)).toContainText("Player 1 played 1(5)3");
  });
});
