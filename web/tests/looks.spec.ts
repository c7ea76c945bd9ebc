import { expect, open, output, test } from "./support.ts";

for (const [width, height] of [
  [360, 640],
  [1920, 1080],
] as const) {
  test(`the first screen fits ${width} pixels`, async ({ page }) => {
    await page.setViewportSize({ width, height });
    await open(page);

    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    await expect(output(page).getByRole("img")).toBeInViewport({ ratio: 0.7 });
    for (const name of ["Run", "Stop", "Learn", "Files", "Share"]) {
      await expect(page.getByRole("button", { name, exact: true })).toBeInViewport({ ratio: 1 });
    }
  });
}

test("the theme follows the system until it is switched", async ({ page }) => {
  const ground = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  await open(page);
  const light = await ground();
  await page.emulateMedia({ colorScheme: "dark" });
  expect(await ground()).not.toBe(light);

  await page.getByRole("button", { name: "Switch between light and dark" }).click();
  await page.reload();
  expect(await ground()).toBe(light);
});
