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

test("sizes past 32 bits give the same as the command", async ({ page }) => {
  const script = `
    let long = board(5, 10^10)
    print(long, solvable(long, closed: true), leaper(1, 10^10))
    print(solve(board(10^6), closed: true)[10^11], solve(pegs(discs: 64))[2^40 + 5])
    print(len(1..10^12), (1..10^12)[2^33], permutations(1..15)[10^11], random(1..10^15))
    print(shuffle(1..9), sample(1..10^12, 3), 2^70 // 3, try { [1][2^32] } catch e { e.kind })`;
  await open(page);
  await run(page, script);
  await expect(output(page).locator(".lines")).toHaveText(native(script));
});
