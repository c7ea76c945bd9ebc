// The table for any puzzle or game: the core's picture, and a button for each move.

import type { HintedMove, PlayState } from "../../generated/puz.js";
import { button, counted, html, shortened } from "../dom.ts";
import { icon } from "../icons.ts";
import { imageElement } from "../output/image.ts";
import { type LayoutOf, type Table, type TableHost, takesMoves } from "./table.ts";
import "./listed.css";

type Listed = LayoutOf<"listed">;

const MOST_BUTTONS = 60;
const LONGEST_NAME = 300;

export class ListedTable implements Table<Listed> {
  readonly #picture = html("div", { class: "listed-picture" });
  readonly #moves = html("div", {
    class: "listed-moves",
    role: "group",
    "aria-label": "Moves",
    tabindex: -1,
  });
  readonly #filter = html("input", {
    type: "search",
    "aria-label": "Find or type a move",
    placeholder: "Find or type a move",
    autocapitalize: "off",
    autocomplete: "off",
  });
  readonly #rest = html("span", { class: "muted" });
  readonly #search = html("div", { class: "listed-search" }, this.#filter, this.#rest);

  readonly element = html("div", { class: "listed" }, this.#picture, this.#search, this.#moves);
  readonly instructions: string;

  #isOpen = false;
  #hinted: string | undefined;

  constructor(
    private readonly host: TableHost,
    private layout: Listed,
  ) {
    this.instructions = layout.isTooLarge
      ? "This is too large to lay out. Type a move, choose one, or ask for a hint."
      : "Choose one of the moves.";
    this.#filter.addEventListener("input", () => this.#listMoves());
    this.#filter.addEventListener("keydown", (event) => {
      if (event.key === "Enter") void this.#makeTyped();
    });
  }

  async show(layout: Listed, state: PlayState): Promise<void> {
    const picture = await pictureOf(layout);
    this.#picture.replaceChildren(picture);

    this.layout = layout;
    this.#isOpen = takesMoves(state);
    this.#hinted = undefined;
    this.#search.hidden =
      !layout.isTooLarge &&
      layout.moveCount <= MOST_BUTTONS &&
      !this.#search.matches(":focus-within");
    if (this.#search.hidden) this.#filter.value = "";
    this.#listMoves();
  }

  mark(hint: HintedMove): void {
    this.#hinted = hint.text;
    this.#filter.value = "";
    this.#listMoves();
    this.#moves.querySelector(".hinted")?.scrollIntoView({ block: "nearest" });
  }

  /** The moves whose names hold what has been typed, each with its index. */
  #matches(): [number, string][] {
    const wanted = squeezed(this.#filter.value);
    return [...this.layout.moves.entries()].filter(([, name]) => squeezed(name).includes(wanted));
  }

  #listMoves(): void {
    const matches = this.#matches();
    const shown = matches.slice(0, MOST_BUTTONS);
    if (this.#hinted !== undefined && !shown.some(([, name]) => name === this.#hinted)) {
      shown.unshift([0, this.#hinted]);
    }
    const total = counted(this.layout.moveCount, "move");
    const isCut = shown.length < this.layout.moveCount;
    this.#rest.textContent = isCut ? `${String(shown.length)} of ${total} shown` : "";

    // A button stays where its name does, so a press that is under way is not lost.
    const old = [...this.#moves.querySelectorAll("button")];
    const focused = old.findIndex((choice) => choice === document.activeElement);
    const unused = new Map(old.map((choice) => [choice.name, choice]));
    const buttons = shown.map(([index, name]) => {
      const choice = unused.get(name) ?? this.#button(name);
      unused.delete(name);
      return this.#update(choice, index);
    });
    for (const choice of old) if (!buttons.includes(choice)) choice.remove();
    buttons.forEach((choice, place) => {
      const there = this.#moves.children.item(place);
      if (there !== choice) this.#moves.insertBefore(choice, there);
    });

    if (focused >= 0) {
      const same = buttons.find((choice) => choice === old[focused]);
      (same ?? buttons[focused] ?? buttons.at(-1) ?? this.#moves).focus({ preventScroll: true });
    }
  }

  #button(name: string): HTMLButtonElement {
    const make = (): Promise<boolean> =>
      this.host.move((core) => core.call("playListed", name, Number(made.value)));
    const made: HTMLButtonElement = button(
      { name },
      make,
      icon("hint"),
      shortened(name.trim() || `“${name}”`, LONGEST_NAME),
    );
    return made;
  }

  #update(choice: HTMLButtonElement, index: number): HTMLButtonElement {
    choice.value = String(index);
    choice.classList.toggle("hinted", choice.name === this.#hinted);
    choice.setAttribute("aria-disabled", String(!this.#isOpen));
    return choice;
  }

  async #makeTyped(): Promise<void> {
    const typed = this.#filter.value;
    if (typed.trim() === "") return;

    const matches = this.#matches();
    const isWhole = this.layout.moves.length === this.layout.moveCount;
    const exact = matches.find(([, name]) => squeezed(name) === squeezed(typed));
    const only = isWhole && matches.length === 1 ? matches[0] : undefined;
    const [index, name] = exact ?? only ?? [0, typed];
    if (await this.host.move((core) => core.call("playListed", name, index))) {
      this.#filter.value = "";
      this.#listMoves();
    }
  }
}

function squeezed(text: string): string {
  return text.replace(/\s/g, "").toLowerCase();
}

/** It is ready to be painted, so that the table does not flicker. */
async function pictureOf({ image, description }: Listed): Promise<HTMLElement> {
  if (!image) return html("p", { class: "listed-state" }, description);

  const element = imageElement(image, description);
  if (element instanceof HTMLImageElement) {
    await Promise.allSettled([element.decode()]);
    element.style.setProperty("--natural-width", String(element.naturalWidth));
  }
  return element;
}
