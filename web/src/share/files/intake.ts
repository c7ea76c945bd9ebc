// Takes the person's files onto the disk, and says how a script gets at them.

import { CoreClient, CoreError } from "../../core/client.ts";
import { Disk } from "../../core/disk.ts";
import type { Bytes } from "../../core/messages.ts";
import { SCRIPT } from "../../core/names.ts";
import { button, counted, html } from "../../dom.ts";
import { fileSize } from "../../download.ts";
import type { Desk } from "../desk/desk.ts";
import type { Files } from "../link/contents.ts";
import type { Tone } from "../notice.ts";

/** In bytes. The page and the worker each hold a copy. */
const LARGEST_FILE = 64_000_000;
const LARGEST_DISK = 256_000_000;

/** Further files are only counted. */
const MOST_LINES = 6;

export interface Receipt {
  tone: Tone;
  list: HTMLElement;
}

export function isScript(name: string): boolean {
  return /\.puz$/i.test(name);
}

/** The code that reads a file. */
export function usage(name: string): string {
  const path = `"${name.replace(/["\\{}]/g, "\\$&")}"`;
  if (isScript(name)) return `import ${path}`;
  if (/\.spr(\.gz)?$/i.test(name)) return `learn(${path})`;
  const isData = /\.(csv|json|hcp|col|g6|tour|proof)(\.gz)?$/i.test(name);
  return `${isData ? "load" : "read"}(${path})`;
}

/**
 * Visits a script, with the `files` of the link that it came from, if any. A worker of its own
 * decodes it, since the usual one may be busy.
 */
export async function openScript(
  name: string,
  bytes: Bytes,
  desk: Desk,
  files?: Files,
): Promise<void> {
  const core = new CoreClient(new Disk());
  const warnings: string[] = [];
  core.disk.put(name, bytes);
  core.onEmissions = (emissions) => {
    for (const shown of emissions) if (shown.type === "warning") warnings.push(shown.text);
  };

  try {
    desk.visit({ title: name, script: await core.call("readScript", name), files });
    if (warnings.length > 0) desk.notices.tell("warning", `${warnings.join(". ")}.`);
  } catch (error) {
    if (!(error instanceof CoreError)) throw error;
    desk.notices.tell("error", `${error.message}.`);
  } finally {
    core.reset();
  }
}

/** Gives the bytes, or why they are refused. */
async function read(file: File, room: number): Promise<Bytes | string> {
  if (file.size > LARGEST_FILE) {
    return `is too large: it has ${fileSize(file.size)}, and the most is ${fileSize(LARGEST_FILE)}.`;
  }
  if (file.size > room) return "does not fit. Remove some files first.";
  try {
    return new Uint8Array(await file.arrayBuffer());
  } catch {
    return "cannot be read.";
  }
}

export interface Intake {
  disk: Disk;
  open: (name: string, bytes: Bytes) => unknown;
}

export async function takeIn(
  files: File[],
  folders: string[],
  { disk, open }: Intake,
): Promise<Receipt> {
  const line = (name: string, ...rest: (Node | string | false)[]): HTMLElement =>
    html("li", {}, html("strong", {}, name), " ", ...rest);
  const refused = folders.map((name) => line(name, "is a folder. Drop the files that are in it."));
  const taken: HTMLElement[] = [];
  let script: Bytes | undefined;
  let room = [...disk.files.values()].reduce((left, { length }) => left - length, LARGEST_DISK);

  for (const file of files) {
    // Scripts are read with their accents composed, which macOS takes apart in names.
    const name = file.name.normalize();
    const earlier = disk.files.get(name);
    room += earlier?.length ?? 0;
    const bytes = await read(file, room);
    if (typeof bytes === "string") {
      room -= earlier?.length ?? 0;
      refused.push(line(name, bytes));
      continue;
    }

    if (name === SCRIPT) {
      script = bytes;
      taken.push(line(name, "opens in the editor."));
      continue;
    }

    room -= bytes.length;
    disk.put(name, bytes);
    const news = earlier ? "is replaced: " : "is ready: ";
    const opener = button({ class: "small" }, () => open(name, bytes), "Open in the editor");
    taken.push(line(name, news, html("code", {}, usage(name)), " ", isScript(name) && opener));
  }

  // Only now, since it may read the others.
  if (script) open(SCRIPT, script);

  const summary = (lines: HTMLElement[], fate: string): HTMLElement[] => {
    const more = lines.length - MOST_LINES;
    const rest = more > 0 ? [html("li", {}, `${counted(more, "more file")} ${fate}.`)] : [];
    return [...lines.slice(0, MOST_LINES), ...rest];
  };
  const list = html("ul", {}, ...summary(refused, "left out"), ...summary(taken, "added"));
  return { tone: refused.length > 0 ? "warning" : "success", list };
}
