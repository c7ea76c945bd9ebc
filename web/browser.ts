// The browser that the tests, the benchmark and the screenshot use.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { LaunchOptions } from "@playwright/test";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];

function onPath(): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/** With none in `PUZ_BROWSER` or on the PATH, Playwright looks for its own. */
export const launchOptions: LaunchOptions = {
  executablePath: process.env.PUZ_BROWSER ?? onPath(),
  args: ["--disable-gpu", "--disable-quic"],
};
