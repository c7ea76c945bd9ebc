// The table for discs on pegs.

import type { HintedMove, PegLayout, PegsLayout, PlayState } from "../../../generated/puz.js";
import { clipped, html, shortened } from "../../dom.ts";
import {
  type LayoutOf,
  type Table,
  type TableHost,
  makeGesture,
  takeKeys,
  takesMoves,
} from "../table.ts";
import { watchPointers } from "./drag.ts";
import { fly, stackElement, stackWords, topDisc } from "./stack.ts";
import "./pegs.css";

export class PegsTable implements Table<LayoutOf<"pegs">> {
  readonly element = html("div", { class: "pegs" });
  readonly instructions: string;

  readonly #pegs: HTMLElement[];
  #isOpen = false;
  /** The peg whose top disc is in the hand. */
  #held: number | undefined;
  #hint: { from: number; to: number } | undefined;
  /** Where the disc of the move that is under way was let go. */
  #droppedAt: DOMRect | undefined;

  constructor(
    private readonly host: TableHost,
    private layout: PegsLayout,
  ) {
    const { pegs, rule } = layout;
    this.instructions = `Drag a disc, or choose its peg and then another. ${rule}`;
    this.#pegs = pegs.map((peg) =>
      html(
        "button",
        { type: "button", class: "peg" },
        html("span", { class: "peg-sign" }),
        stackElement(peg.discs, peg),
        html("span", { class: "peg-name" }, shortened(peg.name)),
        ...limits(peg, pegs).map((limit) => html("span", { class: "peg-limit" }, limit)),
      ),
    );
    const row = html(
      "div",
      { class: "pegs-row", role: "group", "aria-label": "Pegs" },
      ...this.#pegs,
    );
    this.element.append(goalElement(pegs), row);

    const discs = pegs.flatMap((peg) => peg.discs);
    const tallest = Math.max(...pegs.map((peg) => peg.capacity ?? Infinity));
    const levels = Math.max(1, Math.min(discs.length, tallest));
    const hasColours = discs.some((disc) => /\D/.test(disc.label));
    const towers = pegs.filter((peg) => peg.goal.length > 0).length;
    this.element.classList.toggle("intricate", hasColours || towers > 1);
    this.element.style.setProperty("--pegs", String(pegs.length));
    this.element.style.setProperty("--levels", String(levels));
    this.element.style.setProperty("--widest", String(Math.max(1, ...discs.map((it) => it.width))));

    watchPointers(this.#pegs, {
      tap: (peg) => this.#tap(peg),
      lift: (peg) => this.#hold(peg),
      drop: (from, to, at) => void this.#carry(from, to, at),
    });
    takeKeys(row, (key) => this.#step(key));
  }

  show(layout: PegsLayout, state: PlayState): void {
    const growth = layout.pegs.map(
      (peg, index) => peg.discs.length - (this.layout.pegs[index]?.discs.length ?? 0),
    );
    const isOneMove = growth.filter(Boolean).length === 2 && growth.includes(1);
    const start =
      this.#droppedAt ?? topDisc(this.#pegs[growth.indexOf(-1)])?.getBoundingClientRect();

    // A stack that stays may have its disc in the hand already, for the next move.
    layout.pegs.forEach((peg, index) => {
      if (stackWords(peg.discs) === stackWords(this.layout.pegs[index]?.discs ?? [])) return;
      this.#pegs[index]?.querySelector(".stack")?.replaceWith(stackElement(peg.discs, peg));
    });
    const isLifted = this.#droppedAt !== undefined;
    this.layout = layout;
    this.#isOpen = takesMoves(state);
    this.#hint = this.#droppedAt = undefined;
    if (!this.#isOpen || state.movesMade === 0) this.#held = undefined;
    this.#paint();

    const moved = isOneMove && topDisc(this.#pegs[growth.indexOf(1)]);
    if (moved && start) fly(moved, start, isLifted);
  }

  mark({ gesture }: HintedMove): void {
    if (gesture?.type === "carry") this.#hint = gesture;
    this.#paint();
  }

  #paint(): void {
    const { pegs } = this.layout;
    const targets = this.#held === undefined ? [] : (pegs[this.#held]?.targets ?? []);
    pegs.forEach((peg, index) => {
      const element = this.#pegs[index];
      if (!element) return;

      const isLegal = targets.includes(index);
      const hint = index === this.#hint?.from ? "from" : index === this.#hint?.to ? "to" : "";
      element.ariaPressed = String(index === this.#held);
      element.classList.toggle("legal", isLegal);
      element.classList.toggle("hinted", hint !== "");
      element.firstElementChild?.replaceChildren(hint || (isLegal ? "▼" : ""));

      const facts = [...limits(peg, pegs), isLegal && "legal", hint && `hint: ${hint} here`];
      const words = [`Peg ${shortened(peg.name)}: ${stackWords(peg.discs)}`, ...facts];
      element.ariaLabel = clipped(words.filter(Boolean).join("; "));
    });
  }

  #hold(peg: number | undefined): void {
    this.#held = this.#isOpen ? peg : undefined;
    this.#paint();
  }

  #tap(index: number): void {
    const peg = this.layout.pegs[index];
    if (!peg || !this.#isOpen) return;

    if (this.#held !== undefined) {
      void this.#carry(this.#held, index, undefined);
    } else if (peg.discs.length > 0 || this.host.isPending) {
      this.#hold(index);
      this.host.announce(`From ${peg.name}. Choose the peg to move to.`);
    } else {
      this.host.refuse(`peg ${peg.name} has no disc to take`);
    }
  }

  /** A disc that makes no move goes back to its peg. */
  async #carry(from: number, to: number | undefined, at: DOMRect | undefined): Promise<void> {
    const disc = topDisc(this.#pegs[from]);
    this.#hold(undefined);
    this.#droppedAt = at;
    const isMove = to !== undefined && to !== from;
    if (isMove && (await makeGesture(this.host, { type: "carry", from, to }))) return;

    this.#droppedAt = undefined;
    disc?.style.removeProperty("translate");
    disc?.classList.remove("dragged");
    if (disc && at) fly(disc, at, true);
  }

  /** Gives whether the key was an arrow to another peg. */
  #step(key: string): boolean {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (!step) return false;
    const focused = this.#pegs.findIndex((peg) => peg === document.activeElement);
    this.#pegs.at((focused + step) % this.#pegs.length)?.focus();
    return true;
  }

  press(key: string): boolean {
    if (key === "Escape" && this.#held !== undefined) {
      this.#hold(undefined);
      return true;
    }

    const named = this.layout.pegs.findIndex(
      ({ name }) => name.toLowerCase() === key.toLowerCase(),
    );
    const index = named < 0 && /^[1-9]$/.test(key) ? Number(key) - 1 : named;
    const peg = this.#pegs[index];
    peg?.focus();
    this.#tap(index);
    return peg !== undefined;
  }
}

/** A peg's capacity and routes, where the puzzle restricts them. */
function limits({ capacity, routes }: PegLayout, pegs: PegLayout[]): string[] {
  const words = capacity === undefined ? [] : [`holds ${String(capacity)}`];
  if (pegs.some((peg) => peg.routes.length < pegs.length - 1)) {
    const names = routes.map((to) => pegs[to]?.name).join(", ");
    words.push(routes.length > 0 ? `to ${names}` : "no way out");
  }
  return words;
}

function goalElement(pegs: PegLayout[]): HTMLElement {
  const words = pegs.map((peg) => `${peg.name}: ${stackWords(peg.goal)}`).join("; ");
  const MOST_WITH_EMPTY = 5;
  const shown = pegs.filter((peg) => peg.goal.length > 0 || pegs.length <= MOST_WITH_EMPTY);
  const small = (peg: PegLayout): HTMLElement =>
    html(
      "span",
      { class: "peg" },
      stackElement(peg.goal, peg),
      html("span", { class: "peg-name" }, shortened(peg.name)),
    );
  return html(
    "div",
    { class: "pegs-goal", role: "img", "aria-label": `Goal. ${words}` },
    html("span", { class: "muted" }, "Goal"),
    html("div", { class: "pegs-row" }, ...shown.map(small)),
  );
}
