// The core's pictures as elements.

import type { Image } from "../../generated/puz.js";
import { html } from "../dom.ts";
import { filmPlayer } from "./film.ts";

/** In an `img`, nothing in the file could run. */
function still(content: BlobPart, type: string, caption: string): HTMLImageElement {
  const src = URL.createObjectURL(new Blob([content], { type }));
  const element = html("img", { class: "sheet", src, alt: caption });
  element.addEventListener("load", () => URL.revokeObjectURL(src), { once: true });
  return element;
}

export function imageElement(image: Image, caption: string): HTMLElement {
  switch (image.type) {
    case "svg":
      return still(image.svg, "image/svg+xml", caption);
    case "png":
      return still(image.bytes, "image/png", caption);
    case "film":
      return filmPlayer(image, caption);
  }
}
