// Choosing spots by keyboard, or with a screen reader.

import type { Spot } from "../../../generated/puz.js";
import { type Point, distance } from "./curves.ts";
import type { Paper } from "./paper.ts";

const DIRECTIONS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** Enter and Space choose a spot, and the arrows go to the next live one in their direction. */
export function listenToKeys(
  paper: Paper,
  spots: () => Spot[],
  choose: (index: number) => void,
): void {
  const targetOf = ({ target }: Event): number =>
    paper.spots.findIndex((spot) => spot.contains(target as Node));

  paper.element.addEventListener("keydown", (event) => {
    const index = targetOf(event);
    const from = spots()[index];
    const direction = DIRECTIONS[event.key];
    if (!from || event.altKey || event.ctrlKey || event.metaKey) return;

    if (direction) {
      const cost = ({ place, lives }: Spot): number =>
        lives > 0 ? detour(from.place, place, direction) : Infinity;
      paper.spots[cheapest(spots().map(cost), Infinity)]?.focus();
    } else if (event.key === "Enter" || event.key === " ") {
      if (!event.repeat) choose(index);
    } else {
      return;
    }
    event.preventDefault();
  });

  // A screen reader clicks without a pointer.
  paper.element.addEventListener("click", (event) => {
    if (event.detail === 0 && targetOf(event) >= 0) choose(targetOf(event));
  });
}

/** The index of the least cost below the limit, or else -1. */
export function cheapest(costs: number[], limit: number): number {
  const least = Math.min(...costs);
  return least < limit ? costs.indexOf(least) : -1;
}

/** The distance, which counts for more the farther the way strays from the direction. */
function detour(from: Point, to: Point, [across, down]: Point): number {
  const ahead = (to[0] - from[0]) * across + (to[1] - from[1]) * down;
  return ahead > 0.001 ? distance(from, to) ** 2 / ahead : Infinity;
}
