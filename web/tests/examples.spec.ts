import { readFileSync, readdirSync } from "node:fs";
import { native, project } from "./native.ts";
import { expect, open, output, run, test } from "./support.ts";

const examples = readdirSync(project("examples"))
  .filter((name) => name.endsWith(".puz"))
  .map((name) => ({ name, script: readFileSync(project(`examples/${name}`), "utf8") }));

test("every example prints the same as the command", async ({ page }) => {
  test.slow();
  await open(page);
  await page.getByLabel("Text only").check();

  expect(examples.length).toBeGreaterThan(30);
  for (const { name, script } of examples) {
    await run(page, script);
    const printed = await output(page).locator(".lines").allTextContents();
    expect.soft(printed.join(""), name).toBe(native(script));
  }
});

test("every example also runs with its pictures", async ({ page }) => {
  test.slow();
  await open(page);

  for (const { name, script } of examples) {
    await run(page, script);
    await expect.soft(output(page).locator(".notice"), name).toHaveCount(0);
    if (/^\s*show\(/m.test(script)) {
      await expect.soft(output(page).locator("figure .sheet").first(), name).toBeVisible();
    }
  }
});
