// The table for boards: grids, their layers, and graphs.

import type { BoardLayout, Gesture, HintedMove, PlayState } from "../../../generated/puz.js";
import { clipped, html, shortened } from "../../dom.ts";
import {
  type LayoutOf,
  type Table,
  type TableHost,
  makeGesture,
  takeKeys,
  takesMoves,
} from "../table.ts";
import { type CellLook, paintCell } from "./cell.ts";
import { cellAfterKey } from "./keys.ts";
import { NumberEntry } from "./numbers.ts";
import { Sheets } from "./sheets.ts";
import "./board.css";

/** For the pieces that few people know by name. */
const PLAIN_MOVES: Record<string, string | undefined> = {
  wazir: "one straight step",
  ferz: "one diagonal step",
  king: "one straight or diagonal step",
};

export class BoardTable implements Table<LayoutOf<"board">> {
  readonly element = html("div", { class: "board" });
  readonly instructions: string;

  readonly #sheets: Sheets;
  readonly #entry: NumberEntry | undefined;
  readonly #spelt = html("span");
  /** What each cell was last painted with. */
  readonly #painted: string[] = [];
  /** The only cell that Tab stops at. */
  #focused: number;
  #hint: Extract<Gesture, { cell: number }> | undefined;

  constructor(
    private readonly host: TableHost,
    private layout: BoardLayout,
  ) {
    this.instructions = instructions(layout);
    this.#sheets = new Sheets(layout);
    this.#focused = Math.max(
      0,
      layout.cells.findIndex((cell) => cell.isLegal),
    );
    const room = html("div", { class: "board-room" }, this.#sheets.element);
    this.element.append(room);
    new ResizeObserver(([seen]) => seen && this.#sheets.fit(seen.contentRect)).observe(room);

    if (hasLabels(layout)) {
      const title = html("span", { class: "muted" }, "Text so far: ");
      this.element.append(html("p", { class: "board-spelt" }, title, this.#spelt));
    }
    if (layout.hasClues) {
      const actions = { repaint: () => this.#paint(), refocus: () => this.#focus(this.#focused) };
      this.#entry = new NumberEntry(host, layout, actions);
      this.element.append(this.#entry.element);
      room.addEventListener("focusout", () => this.#entry?.commit());
    }

    this.#sheets.cells.forEach((element, cell) => {
      element.tabIndex = cell === this.#focused ? 0 : -1;
      element.addEventListener("click", () => this.#click(cell));
      takeKeys(element, (key) => this.#pressOn(cell, key));
    });
  }

  show(layout: BoardLayout, state: PlayState): void {
    this.layout = layout;
    this.#hint = undefined;
    this.#entry?.show(layout);
    if (!takesMoves(state)) this.#entry?.choose(undefined);
    this.#sheets.drawLinks(layout);
    this.#paint();

    const walk = layout.cells.filter(({ number }) => number && number <= layout.walked);
    walk.sort((a, b) => Number(a.number) - Number(b.number));
    this.#spelt.textContent = clipped(walk.map(({ label = "" }) => shortened(label)).join(""));
  }

  mark({ gesture }: HintedMove): void {
    if (!gesture || !("cell" in gesture)) return;
    this.#hint = gesture;
    this.#paint();
    this.#setTabStop(gesture.cell)?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  press(key: string): boolean {
    const chosen = this.#entry?.chosen;
    if (chosen === undefined || !this.#entry?.press(key, chosen)) return false;
    this.#focus(chosen);
    return true;
  }

  #paint(): void {
    const { cells, grid, walked } = this.layout;
    cells.forEach((cell, index) => {
      const isChosen = this.#entry?.chosen === index;
      const look: CellLook = {
        ...cell,
        isNode: !grid,
        isHead: cell.number === walked,
        isChosen,
        isHinted: this.#hint?.cell === index,
        hinted: this.#hintedNumber(index),
        draft: isChosen ? this.#entry.draft : "",
      };

      const element = this.#sheets.cells[index];
      const summary = JSON.stringify(look);
      if (element && this.#painted[index] !== summary) paintCell(element, look);
      this.#painted[index] = summary;
    });
  }

  #hintedNumber(cell: number): number | undefined {
    return this.#hint?.type === "write" && this.#hint.cell === cell ? this.#hint.number : undefined;
  }

  #click(cell: number): void {
    this.#focus(cell);
    if (this.#entry && this.#entry.chosen !== cell) this.#entry.choose(cell);
    else this.#activate(cell);
  }

  /** Gives whether the key was one for the board. */
  #pressOn(cell: number, key: string): boolean {
    if (key === "Enter" || key === " ") {
      this.#activate(cell);
      return true;
    }
    if (this.#entry?.press(key, cell)) return true;

    const next = cellAfterKey(key, cell, this.#sheets.cells, this.layout);
    if (next === undefined) return false;
    this.#entry?.choose(next);
    this.#focus(next);
    return true;
  }

  #activate(cell: number): void {
    if (this.#entry) this.#entry.confirm(cell, this.#hintedNumber(cell));
    else void makeGesture(this.host, { type: "visit", cell });
  }

  #focus(cell: number): void {
    this.#setTabStop(cell)?.focus();
  }

  #setTabStop(cell: number): HTMLElement | undefined {
    this.#sheets.cells[this.#focused]?.setAttribute("tabindex", "-1");
    this.#focused = cell;
    this.#sheets.cells[cell]?.setAttribute("tabindex", "0");
    return this.#sheets.cells[cell];
  }
}

function hasLabels({ cells }: BoardLayout): boolean {
  return cells.some((cell) => cell.label !== undefined);
}

function instructions(layout: BoardLayout): string {
  const { grid, hasClues, cells } = layout;
  const way = grid ? (PLAIN_MOVES[grid.piece] ?? `a ${grid.piece}'s move`) : "along a line";
  const [across, down] = grid?.wraps ?? [];
  const wrap = across ? ` The ${down ? "opposite" : "left and right"} edges are joined.` : "";
  const task = hasClues
    ? `Fill in 1 to ${String(cells.length)}, each ${way} from the last. Choose a cell, then type ` +
      "or pick a number. A dotted cell, chosen twice, gets the next."
    : `Visit every cell once, each ${way} from the last. Dots mark where you may go.`;
  const text = hasLabels(layout) ? " In the right order, the cells spell a text." : "";
  return task + text + wrap;
}
