// The bar for stepping through the different moves that join two spots.

import { button, clipped, html } from "../../dom.ts";

export interface WaysListener {
  /** `words` say which of how many it is. */
  preview(move: string, words: string): void;
  confirm(move: string): void;
  cancel(): void;
}

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

export class WaysBar {
  readonly #text = html("span");
  readonly #confirm = button({ class: "primary" }, () => this.#tell("confirm"), "Draw");
  readonly #stepper = [
    button({ "aria-label": "Previous way" }, () => this.#step(-1), "‹"),
    button({ "aria-label": "Next way" }, () => this.#step(1), "›"),
  ] as const;
  readonly element = html(
    "div",
    { class: "spots-ways", role: "group", "aria-label": "Ways to draw the line", hidden: true },
    this.#stepper[0],
    this.#text,
    this.#stepper[1],
    this.#confirm,
    button({ class: "quiet" }, () => this.listener.cancel(), "Cancel"),
  );

  #moves: string[] = [];
  #index = 0;

  constructor(readonly listener: WaysListener) {
    this.element.addEventListener("keydown", (event) => {
      const step = STEPS[event.key];
      if (step === undefined || this.#moves.length === 0) return;
      event.preventDefault();
      this.#step(step);
    });
  }

  /** The move that is on show. */
  get move(): string | undefined {
    return this.#moves[this.#index];
  }

  /** While only the first spot is chosen. */
  prompt(text: string): void {
    this.#open([]);
    this.#text.textContent = clipped(text);
  }

  offer(moves: string[]): void {
    this.#open(moves);
    this.#step(0);
    this.#confirm.focus();
  }

  close(): void {
    this.#moves = [];
    this.element.hidden = true;
  }

  #open(moves: string[]): void {
    this.#moves = moves;
    this.#index = 0;
    this.element.hidden = false;
    for (const control of [...this.#stepper, this.#confirm]) control.hidden = moves.length === 0;
  }

  #step(by: number): void {
    const count = this.#moves.length;
    this.#index = (this.#index + by + count) % count;
    this.#text.textContent = `${String(this.#index + 1)} of ${String(count)}`;
    this.#tell("preview");
  }

  #tell(what: "preview" | "confirm"): void {
    if (this.move !== undefined) this.listener[what](this.move, this.#text.textContent);
  }
}
