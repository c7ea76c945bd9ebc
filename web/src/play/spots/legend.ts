// Whose lines are which, and how the game is won.

import type { PlayState, SpotsLayout } from "../../../generated/puz.js";
import { html, svg } from "../../dom.ts";
import { playerName } from "../words.ts";
import { lineElement } from "./paper.ts";

export function legendItems({ isMisere }: SpotsLayout, state: PlayState): HTMLElement[] {
  const players = (["first", "second"] as const).map((side) => {
    const line = lineElement("M8 15H72");
    line.setAttribute("class", `spots-line ${side}`);
    const sample = svg("svg", { viewBox: "0 0 80 30", "aria-hidden": "true" }, line);
    return html("span", {}, sample, playerName(side, state));
  });
  return [...players, html("span", {}, `The last move ${isMisere ? "loses" : "wins"}`)];
}
