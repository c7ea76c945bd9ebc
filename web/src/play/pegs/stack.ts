// A peg with its discs, as in the position and in the goal.

import type { DiscLayout, PegLayout } from "../../../generated/puz.js";
import { html, shortened } from "../../dom.ts";

export function stackElement(discs: DiscLayout[], { capacity }: PegLayout): HTMLElement {
  const stack = html("span", { class: "stack" }, ...discs.map(discElement));
  if (capacity !== undefined) stack.style.setProperty("--capacity", String(capacity));
  return stack;
}

function discElement({ label, width, colour }: DiscLayout): HTMLElement {
  const isDark = ((colour >> 8) & 0xff) < 0x60;
  const disc = html("span", { class: isDark ? "disc dark" : "disc" }, shortened(label));
  disc.style.setProperty("--width", String(width));
  disc.style.setProperty("--colour", `#${colour.toString(16).padStart(6, "0")}`);
  return disc;
}

/** As in "discs 3, 2, 1", from the bottom up. */
export function stackWords(discs: DiscLayout[]): string {
  if (discs.length === 0) return "empty";
  return `disc${discs.length > 1 ? "s" : ""} ${discs.map((disc) => disc.label).join(", ")}`;
}

export function topDisc(peg: HTMLElement | undefined): HTMLElement | undefined {
  return peg?.querySelector<HTMLElement>(".disc:last-child") ?? undefined;
}

/** Has a disc fly to its place from where it was, down along its peg. */
export function fly(disc: HTMLElement, from: DOMRect, isLifted: boolean): void {
  const peg = disc.parentElement?.getBoundingClientRect();
  if (!peg || matchMedia("(prefers-reduced-motion: reduce)").matches) return;

  const to = disc.getBoundingClientRect();
  const [across, down, above] = [from.x - to.x, from.y - to.y, peg.y - to.y];
  const way = isLifted
    ? [[across, down]]
    : [
        [across, down],
        [across, above],
        [0, above],
      ];
  const frames = [...way, [0, 0]].map((offset) => ({
    transform: `translate(${offset.map((length) => `${String(length)}px`).join(",")})`,
  }));
  disc.animate(frames, { duration: isLifted ? 140 : 340, easing: "ease-in-out" });
}
