import type { Locator, Page } from "@playwright/test";
import { editor, expect, open, output, run, start, status, test, write } from "./support.ts";

const repl = (page: Page): Locator => page.getByRole("textbox", { name: "REPL" });
const script = (page: Page): Locator => page.getByRole("region", { name: "Script" });
const lines = (field: Locator): Locator => field.locator(".cm-line");
const suggestion = (page: Page, name: string): Locator =>
  page.getByRole("option", { name: new RegExp(`^${name}\\b`) });

/** CodeMirror ignores keys for a moment after its list has opened. */
async function accept(page: Page, name: string, key: string): Promise<void> {
  await expect(suggestion(page, name)).toBeVisible();
  await suggestion(page, name).hover();
  await expect(async () => {
    await page.keyboard.press(key);
    await expect(page.getByRole("listbox")).toBeHidden({ timeout: 500 });
  }).toPass();
}

test.beforeEach(({ page }) => open(page));

test("colours and errors are in place after accents, emoji and no-break spaces", async ({
  page,
}) => {
  await write(page, 'let é = "😀e\u0301"\u00a0+ len(8) # 😀\nprint("😀",\u00a0lenn, é)');
  await expect(editor(page).locator(".code-builtin")).toHaveText(["len", "print"]);
  await expect(editor(page).locator(".code-comment")).toHaveText("# 😀");
  await expect(editor(page).locator(".cm-lintRange")).toHaveText("lenn");
  await expect(script(page)).toContainText(/Line 2: .*lenn.*\s+hint: did you mean len\?/);

  await page.keyboard.press("F8");
  await page.keyboard.press("Delete");
  await page.keyboard.press("Delete");
  await page.keyboard.press("Delete");
  await page.keyboard.press("Delete");
  await page.keyboard.insertText("1");
  await expect(script(page)).not.toContainText("Line 2");
});

test("an error at the end of the text is marked", async ({ page }) => {
  await write(page, "let x =");
  await expect(editor(page).locator(".cm-lintPoint, .cm-lintRange")).toBeAttached();
  await expect(script(page).locator(".cm-lint-marker")).toBeVisible();
  await expect(script(page)).toContainText("Line 1:");
});

test("completion knows names, options and choices, also while a script runs", async ({ page }) => {
  await start(page, "while true { }");
  await write(page, "let chessboard = '😀'\n");
  await page.keyboard.type("solve(chessb");
  await accept(page, "chessboard", "Tab");
  await page.keyboard.type(", meth");
  await accept(page, "method", "Tab");
  await page.keyboard.type('"squ');
  await accept(page, "squirrel", "Tab");
  await expect(lines(editor(page)).last()).toHaveText('solve(chessboard, method: "squirrel")');
  await expect(status(page)).toHaveText("Running…");
});

test("Enter after a whole word starts a line, and brackets close and indent", async ({ page }) => {
  await write(page, "let n = 1\n");
  await page.keyboard.type("if true {\nn");
  await expect(suggestion(page, "nimber")).toBeVisible();
  await page.keyboard.press("Enter");
  await page.keyboard.type("2");
  await page.keyboard.press("ControlOrMeta+/");
  const texts = await lines(editor(page)).allTextContents();
  expect(texts).toEqual(["let n = 1", "if true {", "    n", "    # 2", "}"]);

  await page.keyboard.press("Tab");
  await expect(editor(page)).not.toBeFocused();
});

test("help comes by pointer and by key", async ({ page }) => {
  await write(page, "[2, 1].sort()\n# Twice as much.\nfn len(n) => 2 * n\nlen");
  await page.keyboard.press("Escape");
  await page.keyboard.press("F1");
  await expect(page.getByRole("tooltip")).toHaveText("fn len(n)Twice as much.");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("tooltip")).toBeHidden();

  await editor(page).locator(".code-builtin", { hasText: "sort" }).hover();
  await expect(page.getByRole("tooltip")).toContainText("sort(xs");
});

test("a huge or deeply nested script is still edited, and help comes back", async ({ page }) => {
  await write(page, "print(1)\n");
  await editor(page).evaluate((element) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "print(1)\n".repeat(400_000));
    element.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
  });
  await page.keyboard.type("# end");
  await expect(lines(editor(page)).last()).toHaveText("# end");
  await expect(script(page)).toContainText("Beyond 200,000 characters");

  await write(page, `${"fn() => ".repeat(20_000)}1`);
  await expect(script(page)).toContainText(/nested/);
  await write(page, "lenn");
  await expect(script(page)).toContainText("did you mean len?");
});

test("the REPL line completes, waits for unfinished code and remembers", async ({ page }) => {
  await run(page, "let treasure = 20");
  await repl(page).focus();
  await page.keyboard.type("1 + trea");
  await accept(page, "treasure", "Tab");
  await page.keyboard.press("Enter");
  await expect(output(page)).toContainText("21");

  await page.keyboard.type("if true {\n");
  await expect(lines(repl(page))).toHaveCount(2);
  await page.keyboard.type("6 * 7\n}\n100 + 11\n");
  await expect(output(page)).toContainText(/42.*111/s);

  await page.keyboard.type("2^10");
  await page.keyboard.press("ArrowUp");
  await expect(repl(page)).toHaveText("100 + 11");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Shift+Enter");
  await expect(lines(repl(page))).toHaveText(["2^10", ""]);
  await page.getByRole("button", { name: "Send" }).click();
  await expect(output(page)).toContainText("1024");
});

test("a dropped file is left to the page", async ({ page }) => {
  await write(page, "print(1)");
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(["a,b"], "class.csv"));
    return transfer;
  });
  await editor(page).dispatchEvent("drop", { dataTransfer });
  await expect(page.getByText("class.csv").first()).toBeVisible();
  await expect(page.locator(".script-editor .cm-content")).toHaveText("print(1)");
});
