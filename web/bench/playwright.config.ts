// The benchmark and the screenshot drive the site as the tests do, but one at a time.

import { defineConfig } from "@playwright/test";
import config from "../playwright.config.ts";

export default defineConfig({
  ...config,
  testDir: ".",
  testMatch: ["*.bench.ts", "screenshot.ts"],
  outputDir: "../test-results",
  timeout: 20 * 60_000,
  expect: { timeout: 60_000 },
  workers: 1,
});
