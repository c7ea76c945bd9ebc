// The fixed parts of a board: a sheet for each layer of a grid, or one for a graph.
// Lengths are in cells, and `--cell` gives that unit its size.

import type { BoardLayout, CellLayout, GridLayout } from "../../../generated/puz.js";
import { html, svg } from "../../dom.ts";

type Point = [number, number];

/** The room around a sheet for its title and for the names of its rows and columns. */
const MARGIN = 0.55;

export class Sheets {
  readonly element = html("div", { class: "board-sheets" });
  readonly cells: HTMLElement[];

  readonly #places: Point[];
  readonly #size: Point;
  readonly #lines: SVGElement[] = [];

  constructor({ cells, grid, edges }: BoardLayout) {
    this.#places = grid ? cells.map((cell) => cell.place) : spread(cells);
    const extent = (axis: 0 | 1): number => Math.max(...this.#places.map((at) => at[axis])) + 1;
    this.#size = grid ? [grid.columns.length, grid.rows.length] : [extent(0), extent(1)];
    this.cells = this.#places.map((place) => {
      const style =
        grid && (place[0] + place[1] + grid.rows.length) % 2 === 1 ? "cell dark" : "cell";
      const column = grid && place[0] + 1;
      return placed(
        html("div", { class: style, role: "gridcell", "aria-colindex": column }),
        place,
      );
    });

    setLengths(this.element, { columns: this.#size[0], rows: this.#size[1], margin: MARGIN });
    if (grid) this.#addLayers(grid, cells);
    else this.#addSheet("graph", "Graph", [this.cells], this.#path(edges, "edges"));
  }

  /** Draws the moves that stay in one layer. */
  drawLinks({ cells, links, wrappedLinks }: BoardLayout): void {
    const wrapped = new Set(wrappedLinks.map(String));
    const direct = links.filter((link) => !wrapped.has(String(link)));
    this.#lines.forEach((lines, layer) => {
      const isHere = (link: Point): boolean => link.every((end) => cells[end]?.layer === layer);
      lines.replaceChildren(
        this.#path(direct.filter(isHere), "walk"),
        this.#path(wrappedLinks.filter(isHere), "walk wrapped"),
      );
    });
  }

  /** Puts so many sheets side by side that the cells are largest. */
  fit({ width, height }: DOMRectReadOnly): void {
    const count = this.#lines.length;
    const [wide, high] = [this.#size[0] + MARGIN, this.#size[1] + MARGIN * (count > 1 ? 2 : 1)];
    let best = { across: 1, fit: 0 };
    for (let across = 1; across <= count; across++) {
      const fit = Math.min(width / (across * wide), height / (Math.ceil(count / across) * high));
      if (fit > best.fit) best = { across, fit };
    }
    setLengths(this.element, { across: best.across, fit: Math.floor(best.fit) });
  }

  #addLayers(grid: GridLayout, cells: CellLayout[]): void {
    const layers = grid.layers.map(() => grid.rows.map((): HTMLElement[] => []));
    this.cells.forEach((element, index) => {
      const cell = cells[index];
      if (cell) layers[cell.layer]?.[cell.place[1]]?.push(element);
    });

    const [across, down] = grid.wraps;
    const style = `grid ${across ? "wraps-across" : ""} ${down ? "wraps-down" : ""}`;
    const note = (kind: string, text: string, place: Point): HTMLElement =>
      placed(html("span", { class: kind, "aria-hidden": "true" }, text), place);
    layers.forEach((rows, layer) => {
      const title = grid.layers[layer] ?? "";
      this.#addSheet(style, title ? `Board, ${title}` : "Board", rows).append(
        ...grid.rows.map((name, row) => note("row-name", name, [-MARGIN, row])),
        ...grid.columns.map((name, column) => note("column-name", name, [column, rows.length])),
        ...(title ? [note("layer-name", title, [0, -MARGIN])] : []),
      );
    });
  }

  #addSheet(style: string, name: string, rows: HTMLElement[][], edges?: SVGElement): HTMLElement {
    const lines = svg("g");
    const viewBox = `-0.5 -0.5 ${this.#size.join(" ")}`;
    const filled = rows.filter((row) => row.length > 0);
    const sheet = html(
      "div",
      { class: `board-sheet ${style}`, role: "grid", "aria-label": name },
      svg("svg", { viewBox, "aria-hidden": "true" }, edges, lines),
      ...filled.map((row) => html("div", { role: "row" }, ...row)),
    );
    this.#lines.push(lines);
    this.element.append(sheet);
    return sheet;
  }

  #path(pairs: Point[], style: string): SVGElement {
    const stroke = (ends: Point): string => `M${ends.map((end) => this.#places[end]).join("L")}`;
    return svg("path", { class: style, d: pairs.map(stroke).join("") });
  }
}

function setLengths(element: HTMLElement, lengths: Record<string, number>): void {
  for (const [name, length] of Object.entries(lengths)) {
    element.style.setProperty(`--${name}`, String(length));
  }
}

function placed(element: HTMLElement, [x, y]: Point): HTMLElement {
  setLengths(element, { x, y });
  return element;
}

/** The places of a graph's nodes, scaled so that even the closest two have a gap. */
function spread(cells: CellLayout[]): Point[] {
  const [SPACING, CLOSEST] = [1.35, 0.3];
  const places = cells.map((cell) => cell.place);
  let least = 0.75;
  places.forEach(([x, y], index) => {
    for (const [u, v] of places.slice(index + 1)) least = Math.min(least, Math.hypot(x - u, y - v));
  });

  const scale = SPACING / Math.max(least, CLOSEST);
  const left = Math.min(...places.map(([x]) => x));
  const top = Math.min(...places.map(([, y]) => y));
  return places.map(([x, y]) => [(x - left) * scale, (y - top) * scale]);
}
