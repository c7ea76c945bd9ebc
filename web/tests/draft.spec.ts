import type { Page } from "@playwright/test";
import { expectScript, openTool, press, scriptLink } from "./sharing.ts";
import { expect, open, output, run, start, status, test, write } from "./support.ts";

function fillStorage(page: Page): Promise<void> {
  return page.evaluate(() => {
    for (let size = 1 << 23; size >= 1; size /= 2) {
      try {
        localStorage.setItem(`filler ${size}`, "x".repeat(size));
      } catch {
        // A smaller one may fit.
      }
    }
  });
}

test("a draft survives a reload, and runs only if it last ran well", async ({ page }) => {
  await open(page);
  await run(page, "print(6 * 7)");
  await page.reload();
  await expect(output(page)).toHaveText("42");

  await write(page, "print(6 * 8)");
  await page.reload();
  await expectScript(page, "print(6 * 8)");
  await expect(output(page)).toContainText("Press Run");

  await start(page, "while true { }");
  await expect(status(page)).toHaveText("Running…");
  await page.reload();
  await expectScript(page, "while true { }");
  await expect(output(page)).toContainText("Press Run");
});

test("edits to a visited script are kept apart from the draft", async ({ page }) => {
  await open(page);
  await write(page, "# draft");
  await page.goto(scriptLink("print(1)"));
  await expectScript(page, "print(1)");
  await write(page, "print(2)");
  await page.reload();
  await expectScript(page, "print(2)");
  await expect(page.getByText("Script from a link (edited)")).toBeVisible();

  await page.goto(scriptLink("print(3)"));
  await expect(page.getByText("are kept, under Files")).toBeVisible();
  await press(page, "Back to my draft");
  await expectScript(page, "# draft");
  await page.reload();
  await expectScript(page, "# draft");

  await press(await openTool(page, "Files"), "Open Script from a link");
  await expectScript(page, "print(2)");
});

test("a visited script becomes the draft, and that can be undone", async ({ page }) => {
  await open(page);
  await write(page, "# draft");
  await page.goto(scriptLink("print(1)"));
  await press(page, "Make this my draft");
  await press(page, "Undo");
  await press(page, "Back to my draft");
  await expectScript(page, "# draft");

  await page.goBack();
  await press(page, "Make this my draft");
  await page.reload();
  await expectScript(page, "print(1)");
  await expect(page.getByRole("button", { name: "Back to my draft" })).toBeHidden();
  await press(await openTool(page, "Files"), "Open Earlier draft");
  await expectScript(page, "# draft");
});

test("two tabs keep both their versions", async ({ page, context }) => {
  const other = await context.newPage();
  await open(page);
  await open(other);
  await write(page, "# first");
  await expectScript(other, "# first");

  await write(other, "# second");
  await expect(page.getByRole("alert")).toContainText("Another tab has changed the draft");
  await write(page, "# first, and more");
  await Promise.all([page.reload(), other.reload()]);
  await expectScript(page, "# first, and more");
  await expectScript(other, "# second");
});

test("a full storage is told of, and the draft still outlasts a visit", async ({ page }) => {
  await open(page);
  await fillStorage(page);
  await write(page, "# draft");
  await expect(page.getByRole("alert")).toContainText("not being saved");

  await page.goto(scriptLink("print(1)"));
  await press(page, "Back to my draft");
  await expectScript(page, "# draft");

  await page.evaluate(() => localStorage.clear());
  await write(page, "# stored");
  await expect(page.getByRole("alert")).toBeHidden();
});

test("a draft that there is no room to keep is not replaced", async ({ page }) => {
  await open(page);
  await write(page, "# a draft that is longer than the link");
  await fillStorage(page);
  await page.goto(scriptLink("1"));
  await press(page, "Make this my draft");
  await expect(page.getByRole("alert")).toContainText("Your draft is unchanged");

  await press(page, "Back to my draft");
  await page.reload();
  await expectScript(page, "# a draft that is longer than the link");
});

test("the page works with the storage switched off", async ({ page }) => {
  await page.addInitScript(() => {
    const refuse = (): never => {
      throw new DOMException("Access is denied", "SecurityError");
    };
    Object.defineProperty(window, "localStorage", { get: refuse });
  });
  await open(page);
  await run(page, "print(1)");
  await expect(page.getByRole("alert")).toContainText("not being saved");
  await expect(await openTool(page, "Files")).toContainText("No files yet");
});

test("a stored draft of version 1 opens", async ({ page }) => {
  const record = '{"version":1,"title":"Draft","text":"print(1 + 1)","isQuick":true,"time":0}';
  await page.addInitScript((record) => localStorage.setItem("puz.draft", record), record);
  await page.goto("./");
  await expect(output(page)).toHaveText("2");
});
