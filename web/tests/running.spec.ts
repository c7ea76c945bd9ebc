import type { Page } from "@playwright/test";
import { editor, enter, expect, open, output, run, start, status, test } from "./support.ts";

const stop = (page: Page) => page.getByRole("button", { name: "Stop" }).click();

test("the first screen has a script and its picture, without the late files", async ({ page }) => {
  const fetched: string[] = [];
  page.on("request", (request) => fetched.push(request.url()));
  await open(page);

  await expect(editor(page)).toContainText("board chess");
  await expect(output(page).getByRole("img", { name: /closed knight's tour/ })).toBeInViewport();
  await expect(output(page)).toContainText("Hanoi takes 15 moves.");
  expect(fetched.filter((url) => /\/late-|\.ttf$/.test(url))).toEqual([]);
});

test("output and progress appear while the script runs", async ({ page }) => {
  await open(page);
  await start(page, 'print("early")\ntable([{n: 1, word: "one"}])\nwinner(spots(60))');

  await expect(output(page)).toContainText("early");
  await expect(output(page).getByRole("cell")).toHaveText(["1", "one"]);
  await expect(page.getByText(/nodes$/)).toBeVisible();
  await expect(status(page)).toHaveText("Running…");
  await stop(page);
  await expect(status(page)).toHaveText("Stopped");
});

test("the REPL line shares the variables, also after an error and Stop", async ({ page }) => {
  await open(page);
  await run(page, "let n = 6");
  await enter(page, "n = 1 / 0", "Failed");
  await enter(page, "while true { n += 1 }", "Running…");
  await stop(page);
  await expect(status(page)).toHaveText("Stopped");

  await enter(page, "n * 7");
  await expect(output(page).locator(".lines").last()).toHaveText("42");
});

test("the REPL line has the commands that the tutorial names", async ({ page }) => {
  await open(page);
  await enter(page, ":help solve");
  await expect(output(page)).toContainText("solve(x");
  await enter(page, ":quit", "Failed");
  await expect(output(page).getByRole("alert")).toContainText("no command `:quit`");
  await enter(page, ":play pegs(discs: 3)");
  await expect(page.getByRole("button", { name: "Peg A:" })).toBeVisible();
});

test("Stop also ends an operation that never looks up", async ({ page }) => {
  await open(page);
  await start(page, 'let huge = 3^40000000\nprint("begun")\nlen(str(huge))');
  await expect(output(page)).toContainText("begun");
  await stop(page);

  await expect(output(page)).toContainText("The variables are gone.");
  await run(page, "print(1 + 1)");
  await expect(output(page)).toHaveText("2");
});

test("a new run takes the place of one that is going on", async ({ page }) => {
  await open(page);
  await start(page, 'while true { print("old") }');
  await expect(output(page)).toContainText("old");
  await run(page, 'print("new")');
  await expect(output(page)).toHaveText("new");
});

for (const [kind, script] of Object.entries({
  text: 'for n in 1..10^9 { print("line", n) }',
  pictures: "while true { show(board(8)) }",
  tables: "while true { table([[1, 2]]) }",
  files: 'for n in 1..10^9 { print(n); save("x", "{n}.txt") }',
})) {
  test(`a flood of ${kind} can be stopped, and leaves a small page`, async ({ page }) => {
    await open(page);
    await start(page, script);
    await expect(output(page)).toContainText("characters are not shown");
    await stop(page);

    await expect(status(page)).toHaveText("Stopped");
    expect((await output(page).innerText()).length).toBeLessThan(200_000);
    expect(await output(page).locator("*").count()).toBeLessThan(5000);
  });
}

test("running out of memory or stack is an error, and the page goes on", async ({ page }) => {
  await open(page);
  await run(page, 'let xs = []\nwhile true { xs += ["{len(xs)}" * 100000] }', "Failed");
  await expect(output(page)).toContainText("out of memory");
  await expect(editor(page)).toContainText("xs += ");

  await run(page, "fn f(n) => map([n], f)\nf(1)", "Failed");
  await expect(output(page)).toContainText("nested more deeply");
  await run(page, "print(6 * 7)");
  await expect(output(page)).toHaveText("42");
});

test("recursion goes deep, also through memo", async ({ page }) => {
  await open(page);
  await run(
    page,
    `fn plain(n) => if n == 0 { 0 } else { 1 + plain(n - 1) }
    let kept = memo(fn(n) => if n == 0 { 0 } else { 1 + kept(n - 1) })
    print(plain(100000), kept(100000))`,
  );
  await expect(output(page)).toHaveText("100000 100000");
});

test("what is too large for a film or for SVG is still shown", async ({ page }) => {
  await open(page);
  await run(page, "show(solve(pegs(discs: 20)))\nshow(solve(board(200)))\nshow(board(10^6))");

  await expect(output(page).getByRole("img")).toHaveCount(3);
  await expect(output(page).getByRole("slider")).toHaveCount(0);
  await expect(output(page)).toContainText("too large to draw");
});

test("a film can be stepped and played", async ({ page }) => {
  await open(page);
  await run(page, "show(solve(pegs(discs: 2)))");
  const picture = output(page).getByRole("img");
  const first = await picture.screenshot();

  await page.getByRole("button", { name: "Step forward" }).click();
  await expect(output(page)).toContainText("1 / 3");
  expect(await picture.screenshot()).not.toEqual(first);
  await page.getByRole("button", { name: "Start the film" }).click();
  await expect(output(page)).toContainText("3 / 3");
});

test("input asks in the output, and nothing is done twice", async ({ page }) => {
  await open(page);
  await run(page, 'save("", "log.txt")');
  const script = `save(read("log.txt") + "x", "log.txt")
    print("Hello,", input("Name? "), input("More? "), read("log.txt"))`;
  await start(page, script);

  await page.getByLabel("Name?").fill("Ada");
  await page.keyboard.press("Enter");
  await expect(page.getByLabel("More?")).toBeFocused();
  await page.getByRole("button", { name: "No more input" }).click();
  await expect(output(page).locator(".lines")).toHaveText("Name? Ada\nMore? \nHello, Ada none x");
});

test("a script that shows nothing shows its value, or its puzzles", async ({ page }) => {
  await open(page);
  await run(page, "6 * 7");
  await expect(output(page)).toHaveText("42");
  await run(page, "pegs tower { discs: 3 }");
  await expect(output(page).getByRole("img")).toBeVisible();
});

test("an error leads to its line", async ({ page }) => {
  await open(page);
  await run(page, "let a = 1\nprint(a / 0)", "Failed");
  await expect(output(page).getByRole("alert")).toContainText("division by zero");
  await page.getByRole("button", { name: "Go to line 2" }).click();
  await expect(editor(page)).toBeFocused();
});

test("a script's words stay text in every kind of output", async ({ page }) => {
  const words = "<img src=x onerror=alert(1)></text></svg>";
  await open(page);
  await start(
    page,
    `let words = '${words}'
    print(words); table([[words]], header: [words]); save("x", "<b>.txt")
    show(solve(pegs(start: {[words]: [1], B: [], C: []}))); assert false, words`,
  );

  await expect(output(page).getByRole("alert")).toContainText(words);
  await expect(output(page).getByRole("cell")).toHaveText(words);
  await expect(output(page).locator("svg text").filter({ hasText: "<img" })).not.toHaveCount(0);
  await expect(output(page).locator("img, b")).toHaveCount(0);
});
