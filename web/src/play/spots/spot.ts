// A spot or a cross on the paper.

import type { Spot } from "../../../generated/puz.js";
import { shortened, svg } from "../../dom.ts";
import { type Point, coordinates } from "./curves.ts";

/** Before the style sheet scales it. */
const RADIUS = 28;

/** A dot for each life stands this far from the centre, and this many radians from the next. */
const LIFE_ORBIT = RADIUS + 12;
const LIFE_ANGLE = 0.5;

/** Fills a group that is kept from move to move, so that it keeps the focus. */
export function drawSpot(group: SVGGElement, spot: Spot): void {
  const { lives, arms, place } = spot;
  const name = spot.name && shortened(spot.name);
  group.classList.toggle("dead", lives === 0);
  group.classList.toggle("cross", arms.length > 0);
  if (name === undefined) {
    group.replaceChildren(svg("circle", { class: "joint", r: 6 }));
    return;
  }

  group.setAttribute("role", "button");
  group.setAttribute("aria-label", label(name, spot));
  group.setAttribute("aria-disabled", String(lives === 0));
  group.setAttribute("tabindex", lives === 0 ? "-1" : "0");

  const size = RADIUS * Math.min(1.2, 3 / name.length);
  const body = svg(
    "g",
    { class: "body" },
    svg("circle", { class: "ring", r: LIFE_ORBIT + 14 }),
    svg("circle", { class: "disc", r: RADIUS }),
    svg("text", { "font-size": size, dy: "0.35em" }, name),
    ...(arms.length === 0 ? lifeDots(lives) : []),
  );
  group.replaceChildren(...arms.map((tip) => arm(place, tip)), body);
}

function label(name: string, { lives, arms }: Spot): string {
  if (lives === 0) return `Spot ${name}, dead`;
  const [one, many] = arms.length > 0 ? ["free arm", "free arms"] : ["life", "lives"];
  return `Spot ${name}, ${String(lives)} ${lives === 1 ? one : many}`;
}

function lifeDots(lives: number): SVGElement[] {
  return Array.from({ length: lives }, (_, index) => {
    const angle = (index - (lives - 1) / 2) * LIFE_ANGLE;
    const [cx, cy] = [Math.sin(angle) * LIFE_ORBIT, -Math.cos(angle) * LIFE_ORBIT];
    return svg("circle", { class: "life", cx, cy, r: 8.5 });
  });
}

function arm([x, y]: Point, tip: Point): SVGElement {
  const end = coordinates([tip[0] - x, tip[1] - y]);
  return svg(
    "g",
    { class: "arm" },
    svg("path", { d: `M0 0L${end}` }),
    svg("circle", { class: "life", r: 8, transform: `translate(${end})` }),
  );
}
