import { html } from "./dom.ts";

/** Has the browser save a file. Its type is no page's, so the browser never opens it itself. */
export function download(path: string, content: BlobPart): void {
  const url = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  html("a", { href: url, download: path.split("/").at(-1) }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

export function fileSize(bytes: number): string {
  if (bytes < 1000) return `${bytes} B`;
  return bytes < 1e6 ? `${Math.round(bytes / 1000)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

/** A name for one file or folder that every system takes. */
export function safeName(name: string): string {
  const plain = name.slice(-120).replace(/[\p{Cc}\p{Cf}<>:"/\\|?*]|[. ]$/gu, "_");
  return plain.replace(/^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)/i, "$&_");
}
