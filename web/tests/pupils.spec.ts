import { writeFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { inflateSync } from "node:zlib";
import type { Page } from "@playwright/test";
import {
  HOSTILE,
  downloaded,
  drop,
  expectNoMarkup,
  expectScript,
  linkIn,
  linkOf,
  openTool,
  press,
  sampleLink,
} from "./sharing.ts";
import { editor, enter, expect, open, run, test, write } from "./support.ts";

const LINK = "Link for pupils";

/** It is solved by its one move. */
function ownPuzzle(move: string): string {
  return `puzzle own {\nstart: 0\nmoves: fn(n) => dict([[${move}, 1]])\ngoal: 1\n}`;
}

function codedLink(text: string): string {
  const puzzle = { type: "coded", steps: [{ text, answers: [] }], choice: { type: "last" } };
  return linkOf({ title: "", task: "", puzzle, files: [] }, "", "puz1p");
}

function contentOf(link: string): string {
  const letters = link.replace(/.*#puz1p/, "");
  const base64 = letters.replace(/Z(\d)/g, (_, digit) => "Z+/".charAt(Number(digit)));
  return String(inflateSync(Buffer.from(base64, "base64")));
}

async function expectPlay(page: Page): Promise<void> {
  await expect(page.getByRole("main")).toContainText("Moves 0");
  await expect(page.getByRole("button", { name: "Hint" })).toBeVisible();
  await expect(editor(page)).toHaveCount(0);
}

async function solveBy(page: Page, move: string): Promise<void> {
  await page.getByRole("button", { name: move }).click();
  await expect(page.getByRole("main")).toContainText("Solved");
}

test("a pupil gets the chosen puzzle, and nothing of the script", async ({ page, context }) => {
  await open(page);
  await write(page, "# secret\nboard first { size: 5x5 }\npegs second { discs: 2 }");
  const dialog = await openTool(page, "Share");
  await dialog.getByRole("combobox", { name: "Puzzle" }).selectOption({ index: 1 });
  await dialog.getByLabel("Title").fill(HOSTILE);
  await dialog.getByLabel("Task").fill(`Move them.\n${HOSTILE}`);
  const link = await linkIn(dialog, LINK);
  expect(contentOf(link)).toContain('"kind":"pegs"');
  expect(contentOf(link)).not.toMatch(/secret|board/);

  const pupil = await context.newPage();
  const requests: string[] = [];
  pupil.on("request", (request) => requests.push(request.url()));
  await pupil.goto(link);
  await expectPlay(pupil);
  await expect(pupil.getByRole("heading", { level: 1 })).toHaveText(HOSTILE);
  await expect(pupil.getByText(`Move them. ${HOSTILE}`)).toBeVisible();
  await expectNoMarkup(pupil);
  expect(requests.join()).not.toMatch(/workbench|editor/);
});

test("an own puzzle is made again from entries and files", async ({ page }) => {
  await open(page);
  await drop(page, { "move.txt": HOSTILE });
  await expect(page.getByText("is ready")).toBeVisible();
  await run(page, 'print("the solution")');
  await enter(page, "show(board(3)); assert false", "Failed");
  await enter(
    page,
    'show(puzzle(start: 0, moves: fn(n) => dict([[read("move.txt"), 1]]), goal: 1))',
  );
  await enter(page, "show(board(4))");

  await page.getByRole("button", { name: "Play it" }).nth(1).click();
  await expect(page.getByRole("button", { name: HOSTILE })).toBeVisible();
  await press(page, LINK);
  await page.goto(await linkIn(page.getByRole("dialog", { name: "Share" }), LINK));
  await expectPlay(page);
  await expect(page.getByText("the solution")).toHaveCount(0);
  await solveBy(page, HOSTILE);
  await expectNoMarkup(page);

  await page.goBack();
  await expectScript(page, 'print("the solution")');
});

for (const [kind, code] of Object.entries({
  board: "board(5)",
  pegs: "pegs(discs: 2)",
  spots: "spots(2)",
  puzzle: "puzzle(start: 0, moves: fn(n) => {jump: 1}, goal: 1)",
  game: "game(start: 3, moves: fn(n) => if n > 0 { [n - 1] } else { [] })",
})) {
  test(`what :play plays can be set for pupils: ${kind}`, async ({ page }) => {
    await open(page);
    await run(page, "print(1)");
    await enter(page, `:play ${code}`);
    await press(page, LINK);
    const dialog = page.getByRole("dialog", { name: "Share" });
    const link = await linkIn(dialog, LINK);
    await press(dialog, "Close");
    await press(page, "Close");

    await openTool(page, "Share");
    await expect(dialog.getByRole("option", { selected: true })).toHaveText(`Played: ${code}`);
    expect(await linkIn(dialog, LINK)).toBe(link);
    await page.goto(link);
    await expectPlay(page);
  });
}

test("a script that does not end can be stopped from the dialog", async ({ page }) => {
  await open(page);
  await write(page, "while true { }");
  const dialog = await openTool(page, "Share");
  await linkIn(dialog, "Link to the script");
  await press(dialog, "Stop");
  await expect(dialog).toContainText("did not run to its end");
});

test("the samples of version 1 open", async ({ page }) => {
  for (const kind of ["board", "pegs", "spots", "coded"]) {
    await page.goto(await sampleLink(`pupils-${kind}-1`));
    await expect(page.getByRole("heading", { level: 1 })).toHaveText(`A sample: ${kind}`);
    await expectPlay(page);
  }
  await solveBy(page, "jump");
});

test("a script that fails or never ends shows no code", async ({ page }) => {
  await page.goto(codedLink("assert false, 'secret'"));
  await expect(page.getByRole("alert")).toContainText("could not be set up");
  await expect(page.locator("body")).not.toContainText(/secret|assert/);

  await page.goto(codedLink("while true { }"));
  await press(page, "Stop");
  await expect(page.getByRole("alert")).toContainText("Stopped");

  await page.goto(codedLink("pegs(discs: 2)").slice(0, -5));
  await expect(page.getByRole("alert")).toContainText("cut off or damaged");
  await expect(editor(page)).toHaveCount(0);
});

test("one file plays from disk, offline", async ({ page, context }, info) => {
  const move = `</script><!--${HOSTILE}`;
  await open(page);
  // The loop outlasts several looks at the leash, and the PDF needs the fonts.
  const slow = "while clock() < 0.5 { }";
  await run(page, `${slow}\nsave(board(3), "b.pdf")\n${ownPuzzle(`"${move}"`)}`);
  const dialog = await openTool(page, "Share");
  await dialog.getByLabel("Title").fill(`</title>${move}`);
  await linkIn(dialog, LINK);
  const file = info.outputPath("puzzle.html");
  const save = dialog.getByRole("button", { name: "Download as one file" });
  const content = await downloaded(page, save);
  expect(String(content)).not.toMatch(/'unsafe-(inline|eval)'/);
  await writeFile(file, content);

  await context.setOffline(true);
  await page.goto(pathToFileURL(file).href);
  await expectPlay(page);
  await expect(page).toHaveTitle(`</title>${move}`);
  await solveBy(page, move);
  await expectNoMarkup(page);
});
