// The time and the bytes from an empty cache to the first result.

import { gzipSync } from "node:zlib";
import type { Response } from "@playwright/test";
import { expect, output, test } from "../tests/support.ts";

const RUNS = 5;

test("the first result", async ({ browser }) => {
  const rows: Record<string, number>[] = [];
  for (let count = 0; count < RUNS; count++) {
    // What the service worker fetches comes after the first result.
    const context = await browser.newContext({ serviceWorkers: "block" });
    const responses: Response[] = [];
    context.on("response", (response) => responses.push(response));

    const page = await context.newPage();
    await page.goto("./", { waitUntil: "commit" });
    const shown = await page.waitForFunction(
      () => document.querySelector("figure .sheet") && performance.now(),
    );
    await expect(output(page)).toContainText("Sprouts");

    const files = responses.filter((response) => response.url().startsWith("http"));
    const bodies = await Promise.all(files.map((response) => response.body()));
    const bytes = bodies.reduce((sum, body) => sum + gzipSync(body).length, 0);
    const milliseconds = Math.round(Number(await shown.jsonValue()));
    rows.push({ milliseconds, files: files.length, "bytes in gzip": bytes });
    await context.close();
  }
  console.table(rows);
});
