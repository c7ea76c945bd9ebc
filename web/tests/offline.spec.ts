// Each test has a static host of its own, which it can switch off and deploy to.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname } from "node:path";
import type { Page } from "@playwright/test";
import { downloaded, linkIn, openTool, press, sampleLink } from "./sharing.ts";
import { test as base, expect, open, output, run, status } from "./support.ts";

const FOLDER = "/school/puz/";
const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

class Host {
  isOn = true;
  /** Gives every script another name, and the build too, as a changed source would. */
  release = "one";

  readonly server = createServer((request, response) => {
    if (!this.isOn) return void request.socket.destroy();
    const path = request.url?.slice(FOLDER.length) || "index.html";
    const type = TYPES[extname(path)] ?? "application/octet-stream";
    this.#file(path).then(
      (body) =>
        response.writeHead(200, { "Content-Type": type, "Cache-Control": "no-store" }).end(body),
      () => response.writeHead(404).end(),
    );
  });

  async #file(path: string): Promise<Buffer | string> {
    const built = path.replace(`.${this.release}.js`, ".js");
    const bytes = await readFile(new URL(`../dist/${built}`, import.meta.url));
    if (!/\.(js|html)$/.test(path)) return bytes;
    return String(bytes)
      .replace(/(-[\w-]{8})\.js\b/g, `$1.${this.release}.js`)
      .replace(/(?<=["`])[0-9a-f]{16}(?=["`])/, this.release);
  }
}

const test = base.extend<{ host: Host }>({
  serviceWorkers: "allow",
  // eslint-disable-next-line no-empty-pattern -- Playwright reads the pattern.
  host: async ({}, use) => {
    const host = new Host();
    await once(host.server.listen(0, "127.0.0.1"), "listening");
    await use(host);
    host.server.close().closeAllConnections();
  },
  baseURL: ({ host }, use) =>
    use(`http://127.0.0.1:${(host.server.address() as AddressInfo).port}${FOLDER}`),
});

async function openAndCache(page: Page): Promise<void> {
  await open(page);
  await expect.poll(() => page.evaluate(() => !!navigator.serviceWorker.controller)).toBe(true);
}

/** The builds that have been cached in full. */
function releases(page: Page): Promise<unknown[]> {
  return page.evaluate(async () => {
    const whole = [];
    for (const cacheName of await caches.keys()) {
      if (await caches.match("index.html", { cacheName })) whole.push(cacheName.split(" ").at(-1));
    }
    return whole;
  });
}

async function expectManual(page: Page): Promise<void> {
  await press(page, "Learn");
  const manual = page.getByRole("complementary", { name: "Learn" });
  await expect(manual.getByRole("searchbox")).toBeVisible();
}

test("once loaded, all of it works offline", async ({ page, host }) => {
  await openAndCache(page);
  host.isOn = false;
  // This worker is older than the service worker.
  await run(page, 'save(board(3), "b.png")');

  await page.reload();
  await expect(status(page)).toHaveText(/Done|Not run yet/);
  await run(page, 'pegs hanoi { discs: 2 }\nsave(hanoi, "h.pdf")');
  const pdf = await downloaded(page, output(page).getByRole("button", { name: "Download h.pdf" }));
  expect(String(pdf)).toMatch(/^%PDF/);
  await expectManual(page);

  const dialog = await openTool(page, "Share");
  await linkIn(dialog, "Link for pupils");
  const file = await downloaded(page, dialog.getByRole("button", { name: "Download as one file" }));
  expect(String(file)).toContain('data-name="core">');
  expect(String(file)).not.toContain('data-name="font">');

  await page.goto(await sampleLink("pupils-pegs-1"));
  await expect(page.getByRole("main")).toContainText("Moves 0");
});

test("a new build shows at once, and the old one lasts while it is open", async ({
  page,
  context,
  host,
}) => {
  await openAndCache(page);
  host.release = "two";
  const later = await context.newPage();
  await open(later);
  await expect(later.locator("script[src]")).toHaveAttribute("src", /two\.js/);
  await expect.poll(() => releases(later)).toEqual(["one", "two"]);

  await expectManual(page);
  await page.close();
  await expect(async () => {
    await later.reload();
    expect(await releases(later)).toEqual(["two"]);
  }).toPass();

  host.isOn = false;
  await open(later);
  await expect(later.locator("script[src]")).toHaveAttribute("src", /two\.js/);
});
