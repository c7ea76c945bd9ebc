import { type Locator, type Page, test as base, expect } from "@playwright/test";

export { expect };

/** Every test also holds that nothing is thrown, blocked by the policy, or asked of another site. */
export const test = base.extend({
  context: async ({ context, baseURL }, use) => {
    const faults: string[] = [];
    context.on("weberror", (error) => faults.push(String(error.error().stack)));
    context.on("console", (message) => {
      if (/Content.Security.Policy|Trusted/i.test(message.text())) faults.push(message.text());
    });
    context.on("request", (request) => {
      const url = request.url();
      if (!/^(blob|data|file):/.test(url) && !url.startsWith(baseURL ?? "")) faults.push(url);
    });
    await use(context);
    expect(faults).toEqual([]);
  },
});

export const output = (page: Page): Locator => page.getByRole("log", { name: "Results" });
export const editor = (page: Page): Locator => page.getByRole("textbox", { name: "Code" });
export const status = (page: Page): Locator =>
  page.getByRole("region", { name: "Output" }).getByRole("status").first();

/** Opens the page, and waits for its first result. */
export async function open(page: Page): Promise<void> {
  await page.goto("./");
  await expect(status(page)).toHaveText("Done");
}

export async function write(page: Page, script: string): Promise<void> {
  await editor(page).focus();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(script);
}

/** Runs a script, without waiting for its end. */
export async function start(page: Page, script: string): Promise<void> {
  await write(page, script);
  await page.keyboard.press("Control+Enter");
}

export async function run(page: Page, script: string, ending = "Done"): Promise<void> {
  await start(page, script);
  await expect(status(page)).toHaveText(ending);
}

export async function enter(page: Page, code: string, ending = "Done"): Promise<void> {
  await page.getByRole("textbox", { name: "REPL" }).focus();
  await page.keyboard.insertText(code);
  await page.keyboard.press("Enter");
  await expect(status(page)).toHaveText(ending);
}
