// Many files as one download.

import { Zip, ZipPassThrough } from "fflate";
import type { Bytes } from "../../core/messages.ts";
import { download, safeName } from "../../download.ts";

/** A zip file counts its entries in 16 bits. */
const MOST_ENTRIES = 65_000;

/** The page gets a turn after so many milliseconds of work, which is done in slices of bytes. */
const STINT = 30;
const SLICE = 1 << 20;

/** Paths that stay inside the folder, and differ on a system that ignores case. */
function safePaths(files: ReadonlyMap<string, Bytes>): [string, Bytes][] {
  const taken = new Set<string>();
  return [...files].map(([name, bytes]) => {
    const parts = name.split("/").filter((part) => !/^\.*$/.test(part));
    const wanted = parts.map(safeName).join("/") || "file";
    let path = wanted;
    for (let copy = 2; taken.has(path.toLowerCase()); copy++) {
      path = wanted.replace(/(\.[^./]*)?$/, ` (${copy})$&`);
    }
    taken.add(path.toLowerCase());
    return [path, bytes];
  });
}

async function archive(entries: [string, Bytes][]): Promise<Blob> {
  const pieces: Bytes[] = [];
  const zip = new Zip((error, piece) => {
    if (error) throw error;
    pieces.push(piece);
  });

  let rested = performance.now();
  for (const [path, bytes] of entries) {
    const entry = new ZipPassThrough(path);
    zip.add(entry);
    for (let start = 0; start <= bytes.length; start += SLICE) {
      entry.push(bytes.subarray(start, start + SLICE), start + SLICE > bytes.length);
      if (performance.now() - rested > STINT) {
        await new Promise((resolve) => setTimeout(resolve));
        rested = performance.now();
      }
    }
  }
  zip.end();
  return new Blob(pieces);
}

export async function downloadAll(files: ReadonlyMap<string, Bytes>): Promise<void> {
  const entries = safePaths(files);
  while (entries.length > 0) {
    download("puz-files.zip", await archive(entries.splice(0, MOST_ENTRIES)));
  }
}
