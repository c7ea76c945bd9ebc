// The sheet of a game as SVG, and what is shown on top of it for a while.

import type { SpotsLayout } from "../../../generated/puz.js";
import { svg } from "../../dom.ts";
import { type Point, SIDE, coordinates, pathData } from "./curves.ts";
import { type Frame, Motion } from "./motion.ts";
import { drawSpot } from "./spot.ts";

/** A line is a stack of paths, so that the style sheet can give it a glow and a core. */
export function lineElement(data = ""): SVGGElement {
  const paths = ["glow", "stroke", "core"].map((part) => svg("path", { class: part, d: data }));
  return svg("g", {}, ...paths);
}

export class Paper {
  readonly #lines = svg("g", { class: "lines" });
  readonly #course = svg("path", { class: "course" });
  readonly #ink = svg("path", { class: "ink" });
  readonly #spots = svg("g");
  readonly #flaw = svg("g");
  readonly element = svg(
    "svg",
    {
      class: "spots-paper",
      viewBox: `0 0 ${String(SIDE)} ${String(SIDE)}`,
      role: "group",
      "aria-label": "Paper",
    },
    ...[this.#lines, this.#course, this.#ink, this.#spots, this.#flaw],
  );

  readonly #motion = new Motion((frame) => this.#paint(frame));

  /** One for each spot of the layout. */
  get spots(): SVGGElement[] {
    return [...this.#spots.children] as SVGGElement[];
  }

  /** `stroke` is what a hand has drawn for the last line. */
  show({ spots, lines }: SpotsLayout, stroke?: Point[]): void {
    const arrival = this.spots.length === 0 || stroke ? "spot" : "spot sprouting";
    fill(this.#spots, spots, () => svg("g", { class: arrival }), drawSpot);
    fill(this.#lines, lines, lineElement, (element, { side }, index) => {
      const isLast = side !== undefined && index === lines.length - 1;
      element.setAttribute("class", `spots-line ${side ?? "given"}${isLast ? " last" : ""}`);
    });

    // As the paper fills, its spots shrink with the room between them.
    const crowding = Math.min(1, 6.4 / Math.sqrt(spots.length + 8));
    this.element.style.setProperty("--crowding", crowding.toFixed(3));

    this.clear();
    const places = spots.map((spot) => spot.place);
    this.#motion.moveTo({ places, lines: lines.map((line) => line.points) }, stroke);
  }

  /** Puts all where the core has it, since that is what a stroke is measured against. */
  settle(): void {
    this.#motion.finish();
  }

  showInk(stroke: Point[]): void {
    this.#ink.classList.remove("refused");
    this.#flaw.replaceChildren();
    this.#ink.setAttribute("d", pathData(stroke));
  }

  /** Leaves the ink as a faint trace, and marks the place where it went wrong. */
  showFlaw(place: Point): void {
    this.#ink.classList.add("refused");
    const transform = `translate(${coordinates(place)})`;
    this.#flaw.replaceChildren(
      svg(
        "g",
        { class: "flaw", transform, role: "img", "aria-label": "Where the line went wrong" },
        svg("circle", { r: 42 }),
        svg("path", { d: "M-17-17L17 17M17-17L-17 17" }),
      ),
    );
  }

  /** Shows a move that is not made yet. */
  showCourse(curve: Point[]): void {
    this.#course.setAttribute("d", pathData(curve));
  }

  /** Takes away ink, flaw and course. */
  clear(): void {
    this.showInk([]);
    this.showCourse([]);
  }

  #paint({ places, lines }: Frame): void {
    for (const [index, place] of places.entries()) {
      this.#spots.children[index]?.setAttribute("transform", `translate(${coordinates(place)})`);
    }
    for (const [index, line] of lines.entries()) {
      const data = pathData(line);
      for (const path of this.#lines.children[index]?.children ?? []) path.setAttribute("d", data);
    }
  }
}

/** Gives a layer one child for each item, and keeps those that it has. */
function fill<Item>(
  layer: SVGGElement,
  items: Item[],
  create: () => SVGGElement,
  update: (child: SVGGElement, item: Item, index: number) => void,
): void {
  for (const surplus of [...layer.children].slice(items.length)) surplus.remove();
  for (const [index, item] of items.entries()) {
    update((layer.children[index] ?? layer.appendChild(create())) as SVGGElement, item, index);
  }
}
