// Makes the README's picture.

import { project } from "../tests/native.ts";
import { open, test } from "../tests/support.ts";

test.use({ viewport: { width: 1100, height: 730 }, deviceScaleFactor: 1.5 });

test("the first screen", async ({ page }) => {
  await open(page);
  await page.locator(".code-keyword, .code-builtin").first().waitFor();
  await page.screenshot({ path: project("docs/web.png") });
});
