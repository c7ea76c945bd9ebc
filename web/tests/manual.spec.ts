import { readdirSync } from "node:fs";
import type { Locator, Page } from "@playwright/test";
import { editor, expect, open, output, test } from "./support.ts";

const manual = (page: Page): Locator => page.getByRole("complementary", { name: "Learn" });
const query = (page: Page): Locator => page.getByRole("searchbox", { name: "Search the manual" });
const result = (page: Page): Locator => manual(page).getByRole("group", { name: "Result" });
const press = (within: Locator, name: string): Promise<void> =>
  within.getByRole("button", { name, exact: true }).first().click();

test.beforeEach(async ({ page }) => {
  await open(page);
  await page.getByRole("button", { name: "Learn" }).click();
});

test("every example is listed, and opens in the editor", async ({ page }) => {
  const files = readdirSync("../examples").filter((name) => name.endsWith(".puz"));
  await expect(manual(page).getByRole("link")).toHaveCount(files.length);

  await page.getByRole("link", { name: "own-jugs Share eight litres" }).click();
  await expect(manual(page).locator(".code-comment").first()).toContainText("# Share eight");
  await press(manual(page), "Open in editor");
  await expect(editor(page)).toContainText("# Share eight litres");
  await expect(manual(page)).toBeVisible();
});

test("a block runs below itself, and its puzzle can be played", async ({ page }) => {
  const before = await output(page).textContent();
  await press(manual(page), "Tutorial");
  await press(manual(page), "Run");
  await expect(result(page)).toContainText("add up to 55");

  const hanoi = manual(page).locator(".block", { hasText: "pegs tower" });
  await press(hanoi, "Run");
  await press(hanoi, "Play tower");
  await expect(page.getByRole("dialog").getByRole("button", { name: "Hint" })).toBeVisible();
  await expect(result(page)).toHaveCount(1);
  expect(await output(page).textContent()).toBe(before);
});

test("a block can be stopped", async ({ page }) => {
  await page.getByRole("link", { name: "tours-warnsdorff" }).click();
  await expect(manual(page).getByRole("button", { name: "Run" })).toBeVisible();
  // In one turn, so that the script cannot end first.
  await manual(page).evaluate(async (pane) => {
    for (const name of ["Run", "Stop"]) {
      [...pane.querySelectorAll("button")].find((it) => it.textContent === name)?.click();
      await new Promise((resolve) => setTimeout(resolve));
    }
  });
  await expect(result(page).getByRole("status")).toHaveText("Stopped");
});

test("search puts a builtin first, and works by keyboard", async ({ page }) => {
  await query(page).fill("Count");
  await expect(manual(page).getByRole("link").first()).toContainText("count(x, options)");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("heading", { name: "count(x, options)" })).toBeInViewport();

  await query(page).fill("rosselsprung tour");
  await page.keyboard.press("ArrowDown");
  await expect(manual(page).getByRole("link").first()).toBeFocused();
  await expect(manual(page).locator("mark", { hasText: "Rösselsprung" }).first()).toBeVisible();
  await page.keyboard.press("Enter");
  await press(manual(page), "Back");
  await expect(query(page)).toHaveValue("rosselsprung tour");

  await query(page).fill("(*[");
  await expect(manual(page).getByRole("status")).toContainText("Nothing was found");
});

test("links lead to headings, and leave the address alone", async ({ page }) => {
  const address = page.url();
  await press(manual(page), "Guides");
  await page.getByRole("link", { name: /^The language/ }).click();
  await page.getByRole("link", { name: "puz check" }).first().click();
  await expect(page.getByRole("heading", { name: "Checking a script" })).toBeInViewport();
  await press(manual(page), "Back");
  await expect(page.getByRole("link", { name: "puz check" }).first()).toBeInViewport();
  expect(page.url()).toBe(address);
});

test("on a phone nothing sticks out, and the editor comes back", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 700 });
  await query(page).fill("the language");
  await page.keyboard.press("Enter");
  await expect(manual(page).getByRole("table").first()).toBeVisible();
  const body = manual(page).locator(".pane-body");
  expect(await body.evaluate((it) => it.scrollWidth - it.clientWidth)).toBe(0);

  await press(manual(page), "Open in editor");
  await expect(manual(page)).toBeHidden();
  await expect(editor(page)).toContainText("let before");
});
