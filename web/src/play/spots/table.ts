// Sprouts on paper. A move is a stroke, or a choice of two spots.

import type { HintedMove, PlayState, Spot, SpotsLayout } from "../../../generated/puz.js";
import { html } from "../../dom.ts";
import {
  type LayoutOf,
  type Table,
  type TableHost,
  isComputersTurn,
  takesMoves,
} from "../table.ts";
import { type Point, distance } from "./curves.ts";
import { cheapest, listenToKeys } from "./keys.ts";
import { legendItems } from "./legend.ts";
import { Paper } from "./paper.ts";
import { listenToPen } from "./pen.ts";
import { WaysBar } from "./ways.ts";
import "./spots.css";

/** The computer thinks ahead in slices of so many milliseconds, so that no move waits for long. */
const PONDER_SLICE = 60;
const MOST_SLICES = 300;

export class SpotsTable implements Table<LayoutOf<"spots">> {
  readonly instructions =
    "Draw a line from a spot to a spot, or back to the same one, without crossing a line. " +
    "Or choose the two spots in turn. Each dot at a spot is a life: a line that it can still take.";

  readonly #paper = new Paper();
  readonly #legend = html("p", { class: "spots-legend" });
  readonly #ways = new WaysBar({
    preview: (move, words) => this.#preview(move, words),
    confirm: (move) => void this.#make(move),
    cancel: () => this.#cancel(),
  });
  readonly element = html(
    "div",
    { class: "spots" },
    this.#paper.element,
    html("div", { class: "spots-bar" }, this.#ways.element, this.#legend),
  );

  #spots: Spot[] = [];
  #state: PlayState | undefined;
  /** The indices of the spots that are chosen so far. */
  #chosen: number[] = [];
  /** Whether a move is on its way to the core. */
  #isMoving = false;
  /** The stroke of that move, if it was drawn by hand. */
  #stroke: Point[] | undefined;

  constructor(readonly host: TableHost) {
    listenToKeys(
      this.#paper,
      () => this.#spots,
      (index) => this.#choose(index),
    );
    listenToPen(this.#paper.element, {
      begin: () => {
        if (this.#isOpen) this.#paper.settle();
        return this.#isOpen;
      },
      trace: (stroke) => this.#paper.showInk(stroke),
      stroke: (stroke, reach) => void this.#draw(stroke, reach),
      tap: (place, reach) => this.#tap(place, reach),
    });

    this.element.addEventListener("keydown", (event) => {
      if (event.key !== "Escape" || this.#chosen.length === 0) return;
      // Or the dialog would close.
      event.preventDefault();
      this.#cancel();
    });
  }

  /** It does not wait for the paper, so the computer thinks while a stroke is tidied. */
  show(layout: SpotsLayout, state: PlayState): void {
    this.#setChosen([]);
    const hadFocus = this.element.contains(document.activeElement);
    const isNextMove = layout.spots.length === this.#spots.length + 1;
    this.#paper.show(layout, isNextMove ? this.#stroke : undefined);
    if (hadFocus && !this.element.contains(document.activeElement)) this.#paper.spots[0]?.focus();

    this.#spots = layout.spots;
    this.#state = state;
    this.#stroke = undefined;
    this.#isMoving = false;
    this.#legend.replaceChildren(...legendItems(layout, state));
    this.element.classList.toggle("open", takesMoves(state));
    this.element.classList.toggle("thinking", isComputersTurn(state));
    if (takesMoves(state) && state.computer) void this.#ponder(state);
  }

  mark({ text }: HintedMove): void {
    this.#setChosen([]);
    this.#paper.clear();
    void this.#showCourse(text, () => this.#chosen.length === 0);
  }

  get #isOpen(): boolean {
    return this.#state !== undefined && takesMoves(this.#state) && !this.#isMoving;
  }

  async #draw(stroke: Point[], reach: number): Promise<void> {
    this.#setChosen([]);
    this.#paper.showInk(stroke);
    this.#isMoving = true;
    const reading = await this.host.ask("Reading the line…", (core) =>
      core.call("spotsStroke", Float64Array.from(stroke.flat()), reach),
    );
    this.#isMoving = false;

    if (!reading) {
      this.#paper.clear();
    } else if (reading.type === "move") {
      await this.#make(reading.text, stroke);
    } else {
      this.#paper.showFlaw(reading.place);
      this.host.refuse(reading.reason);
    }
  }

  async #make(move: string, stroke?: Point[]): Promise<void> {
    if (!this.#isOpen) return;
    this.#isMoving = true;
    this.#stroke = stroke;
    if (await this.host.move((core) => core.call("playWritten", move))) return;
    this.#isMoving = false;
    this.#stroke = undefined;
    this.#paper.clear();
  }

  #tap(place: Point, reach: number): void {
    const distances = this.#spots.map((spot) =>
      Math.min(...[spot.place, ...spot.arms].map((part) => distance(part, place))),
    );
    const index = cheapest(distances, reach);
    if (index >= 0) this.#choose(index);
    else if (this.#chosen.length > 0) this.#cancel();
  }

  #choose(index: number): void {
    const { name, lives } = this.#spots[index] ?? {};
    if (!this.#isOpen || name === undefined) return;
    this.#paper.showInk([]);
    if (lives === 0) {
      this.host.refuse(`spot ${name} is dead: it has no life left for another line`);
      return;
    }

    const first = this.#chosen.length === 1 ? this.#chosen[0] : undefined;
    if (first === undefined) {
      if (this.#chosen.length > 0) this.#paper.clear();
      this.host.clearRefusal();
      this.#setChosen([index]);
      this.#ways.prompt(`From spot ${name} to…`);
      this.host.announce(
        `From spot ${name}. Choose where the line ends: the same spot for a loop.`,
      );
    } else {
      void this.#join([first, index]);
    }
  }

  async #join(ends: number[]): Promise<void> {
    this.#setChosen(ends);
    const names = ends.map((index) => this.#spots[index]?.name).join(" ");
    const moves = await this.host.ask("Looking for ways…", (core) => core.call("spotsWays", names));
    if (this.#chosen !== ends) return;

    if (!moves) this.#setChosen([]);
    else if (moves.length > 1) this.#ways.offer(moves);
    else if (moves[0]) await this.#make(moves[0]);
  }

  #preview(move: string, words: string): void {
    this.host.announce(`Way ${words}: ${move}. Draw it, or look at the next.`);
    void this.#showCourse(move, () => this.#ways.move === move);
  }

  async #showCourse(move: string, isWanted: () => boolean): Promise<void> {
    const course = await this.host.ask("Tracing the line…", (core) =>
      core.call("spotsCourse", move),
    );
    if (course && isWanted()) this.#paper.showCourse(course.points);
  }

  #cancel(): void {
    this.#setChosen([]);
    this.#paper.clear();
    this.host.announce("No spot is chosen.");
  }

  /** Closes the bar of ways, and hands its focus back to the paper. */
  #setChosen(chosen: number[]): void {
    if (this.#ways.element.contains(document.activeElement)) {
      this.#paper.spots[this.#chosen.at(-1) ?? 0]?.focus();
    }
    this.#ways.close();

    for (const index of this.#chosen) this.#paper.spots[index]?.removeAttribute("aria-pressed");
    for (const index of chosen) this.#paper.spots[index]?.setAttribute("aria-pressed", "true");
    this.#chosen = chosen;
  }

  async #ponder(state: PlayState): Promise<void> {
    for (let slice = 0; slice < MOST_SLICES && this.#state === state && !this.#isMoving; slice++) {
      const wantsMore = await this.host.ask("Thinking ahead…", (core) =>
        core.call("spotsPonder", PONDER_SLICE),
      );
      if (!wantsMore) return;
    }
  }
}
