import { defineConfig } from "@playwright/test";
import { launchOptions } from "./browser.ts";

const port = Number(process.env.PUZ_TEST_PORT ?? 8391);
// Not the root, since the site must work under any path.
const base = "/some/folder/";

export default defineConfig({
  testDir: "tests",
  timeout: 120_000,
  expect: { timeout: 30_000 },
  workers: 2,
  forbidOnly: true,
  reporter: "list",
  // A service worker would cache the whole site anew for each test.
  use: { baseURL: `http://127.0.0.1:${port}${base}`, launchOptions, serviceWorkers: "block" },
  webServer: {
    cwd: import.meta.dirname,
    command: `vite preview --host 127.0.0.1 --port ${port} --strictPort --bypass-lock --base ${base}`,
    url: `http://127.0.0.1:${port}${base}`,
  },
});
