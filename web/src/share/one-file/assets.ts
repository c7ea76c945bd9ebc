// In a page that is one file, this takes the place of `core/assets.ts`.

import type { Assets } from "../../core/assets.ts";
import type { Bytes } from "../../core/messages.ts";
import { fromBase64, toBase64, unpack } from "../link/bytes.ts";
import { blocks } from "./blocks.ts";

let assets: Promise<Assets> | undefined;

async function file(block = ""): Promise<Bytes> {
  return (await unpack(fromBase64(block), Infinity)) ?? new Uint8Array();
}

/** In a page from disk, a worker could not read the URL of a blob. */
async function dataUrl(block: string | undefined): Promise<string> {
  return `data:application/octet-stream;base64,${toBase64(await file(block))}`;
}

async function load(): Promise<Assets> {
  return {
    module: await WebAssembly.compile(await file(blocks("core")[0])),
    fonts: await Promise.all(blocks("font").map(dataUrl)),
    latePart: await dataUrl(blocks("late")[0]),
  };
}

export function loadAssets(): Promise<Assets> {
  return (assets ??= load());
}
