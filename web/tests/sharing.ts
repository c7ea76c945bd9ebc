// What the tests of links, files and the draft have in common.

import { readFile } from "node:fs/promises";
import { deflateSync } from "node:zlib";
import type { Locator, Page } from "@playwright/test";
import { editor, expect } from "./support.ts";

/** Markup that must stay text. It has no character that a script's string would treat specially. */
export const HOSTILE = "<img src=x onerror=alert(1)>";

export function press(within: Page | Locator, name: string): Promise<void> {
  return within.getByRole("button", { name, exact: true }).click();
}

export async function expectScript(page: Page, script: string): Promise<void> {
  await expect.poll(() => editor(page).innerText()).toBe(script);
}

export async function expectNoMarkup(page: Page): Promise<void> {
  await expect(page.locator("img[src=x], [onerror]")).toHaveCount(0);
}

export async function openTool(page: Page, name: "Share" | "Files"): Promise<Locator> {
  await press(page, name);
  return page.getByRole("dialog", { name });
}

export async function linkIn(dialog: Locator, name: string): Promise<string> {
  const field = dialog.getByRole("textbox", { name });
  await expect(field).toHaveValue(/#/);
  return field.inputValue();
}

/** A link made from the documented format, with none of the page's code. */
export function linkOf(fields: object, files = "", start = "puz1s"): string {
  const base64 = deflateSync(`${JSON.stringify(fields)}\n${files}`).toString("base64");
  const escaped = base64.replaceAll("Z", "Z0").replaceAll("+", "Z1").replaceAll("/", "Z2");
  return `./#${start}${escaped.replaceAll("=", "")}`;
}

export function scriptLink(script: string): string {
  return linkOf({ script, files: [] });
}

export async function sampleLink(name: string): Promise<string> {
  const sample = new URL(`../../tests/samples/${name}.link`, import.meta.url);
  return `./${(await readFile(sample, "utf8")).trim()}`;
}

export async function drop(page: Page, files: Record<string, string | Buffer>): Promise<void> {
  const contents = Object.entries(files).map(([name, content]) => ({
    name,
    bytes: [...Buffer.from(content)],
  }));
  const dataTransfer = await page.evaluateHandle((contents) => {
    const transfer = new DataTransfer();
    for (const { name, bytes } of contents) {
      transfer.items.add(new File([new Uint8Array(bytes)], name));
    }
    return transfer;
  }, contents);
  await editor(page).dispatchEvent("drop", { dataTransfer });
}

export async function downloaded(page: Page, button: Locator): Promise<Buffer> {
  const [download] = await Promise.all([page.waitForEvent("download"), button.click()]);
  return readFile(await download.path());
}
