// Writing numbers into the chosen cell of a board with clues: by keys, or from a pad.

import type { BoardLayout } from "../../../generated/puz.js";
import { button, html } from "../../dom.ts";
import { type TableHost, makeGesture } from "../table.ts";

export interface EntryActions {
  /** The chosen cell or its draft has changed. */
  repaint(): void;
  /** The pad is done with the focus. */
  refocus(): void;
}

export class NumberEntry {
  readonly element = html("div", { class: "board-pad", role: "group", "aria-label": "Numbers" });
  chosen: number | undefined;
  /** The digits that have been typed into the chosen cell, and are not yet a move. */
  draft = "";

  readonly #keys = new Map<number, HTMLButtonElement>();
  /** The cells whose number is on its way. */
  readonly #awaited = new Set<number>();

  constructor(
    private readonly host: TableHost,
    private layout: BoardLayout,
    private readonly actions: EntryActions,
  ) {
    const given = new Set(layout.cells.filter((cell) => cell.isGiven).map((cell) => cell.number));
    for (let number = 1; number <= layout.cells.length; number++) {
      const write = (cell: number): void => this.#write(cell, () => number);
      if (!given.has(number)) this.#keys.set(number, this.#key(String(number), write));
    }
    this.element.append(
      this.#key("Erase", (cell) => this.#erase(cell)),
      ...this.#keys.values(),
    );
  }

  show(layout: BoardLayout): void {
    this.layout = layout;
    const used = new Set(layout.cells.map((cell) => cell.number));
    for (const [number, key] of this.#keys) key.ariaDisabled = String(used.has(number));
  }

  choose(cell: number | undefined): void {
    this.commit();
    this.chosen = cell;
    this.actions.repaint();
  }

  /** Makes a move of the draft, if there is one. */
  commit(): void {
    const number = Number(this.draft);
    const most = this.layout.cells.length;
    if (this.chosen !== undefined && this.draft) {
      if (number >= 1 && number <= most) this.#write(this.chosen, () => number);
      else this.host.refuse(`the numbers go from 1 to ${String(most)}`);
    }
    this.#setDraft("");
  }

  /** Completes the draft, or else gives an empty cell the hinted number or the walk's next. */
  confirm(cell: number, hinted: number | undefined): void {
    if (this.draft) this.commit();
    else if (this.layout.cells[cell]?.number === undefined && !this.#awaited.has(cell)) {
      this.#write(cell, () => hinted ?? this.layout.walked + 1);
    }
  }

  /** Gives whether the key was one for numbers. */
  press(key: string, cell: number): boolean {
    if (/^\d$/.test(key)) {
      if (this.chosen !== cell) this.choose(cell);
      this.#setDraft(this.draft + key);
      const isFull = this.draft.length === String(this.layout.cells.length).length;
      if (isFull || this.layout.cells[cell]?.isGiven) this.commit();
    } else if (this.draft && ["Backspace", "Delete", "Escape"].includes(key)) {
      this.#setDraft(key === "Backspace" ? this.draft.slice(0, -1) : "");
    } else if (["Backspace", "Delete"].includes(key)) {
      this.#erase(cell);
    } else {
      return false;
    }
    return true;
  }

  #setDraft(draft: string): void {
    if (draft === this.draft) return;
    this.draft = draft;
    this.actions.repaint();
  }

  #key(text: string, act: (cell: number) => void): HTMLButtonElement {
    const press = (): void => {
      if (this.chosen === undefined) {
        this.host.refuse("choose a cell first");
        return;
      }
      act(this.chosen);
      this.actions.refocus();
    };
    // The keyboard has its own digits, and need not tab through these.
    return button({ tabindex: -1 }, press, text);
  }

  /** The number is asked for when the moves before it have been made. */
  #write(cell: number, number: () => number): void {
    this.#awaited.add(cell);
    void this.host
      .move((core) => core.call("playGesture", { type: "write", cell, number: number() }))
      .then(() => this.#awaited.delete(cell));
  }

  #erase(cell: number): void {
    void makeGesture(this.host, { type: "erase", cell });
  }
}
