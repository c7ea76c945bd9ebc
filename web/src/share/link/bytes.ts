// Bytes, packed and as text.

import type { Bytes } from "../../core/messages.ts";

/** So many arguments fit on any browser's stack. */
const SLICE = 0x2000;

export function toBase64(bytes: Bytes): string {
  let characters = "";
  for (let start = 0; start < bytes.length; start += SLICE) {
    characters += String.fromCharCode(...bytes.subarray(start, start + SLICE));
  }
  return btoa(characters);
}

export function fromBase64(text: string): Bytes {
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = characters.charCodeAt(index);
  return bytes;
}

async function collect(stream: ReadableStream): Promise<Bytes> {
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** As a zlib stream, which ends in a checksum. */
export function pack(content: Blob): Promise<Bytes> {
  return collect(content.stream().pipeThrough(new CompressionStream("deflate")));
}

/** Gives `undefined` as soon as there are more than `most` bytes, and throws if they are damaged. */
export async function unpack(packed: Bytes, most: number): Promise<Bytes | undefined> {
  const reader = inSlices(packed).pipeThrough(new DecompressionStream("deflate")).getReader();
  const pieces: Bytes[] = [];
  let size = 0;
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    size += piece.value.length;
    if (size > most) return undefined;
    pieces.push(piece.value);
  }
  return collect(new Blob(pieces).stream());
}

/** A browser unpacks all that it is handed at once, which may be a thousand times as much. */
function inSlices(bytes: Bytes): ReadableStream<BufferSource> {
  let start = 0;
  return new ReadableStream({
    pull(controller) {
      if (start < bytes.length) controller.enqueue(bytes.subarray(start, start + SLICE));
      else controller.close();
      start += SLICE;
    },
  });
}
