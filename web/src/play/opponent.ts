// The choice of whom a game is played against, and of who begins.

import type { Opponent, Side } from "../../generated/puz.js";
import { html } from "../dom.ts";

const OPPONENTS: Record<Opponent, string> = {
  easy: "Computer: easy",
  medium: "Computer: medium",
  perfect: "Computer: perfect",
  person: "Two people",
};

/** By the side that the computer then has. */
const OPENERS: Record<Side, string> = { second: "You", first: "Computer" };

export class OpponentChoice {
  readonly #opponent = select(OPPONENTS, "perfect");
  readonly #opener = select(OPENERS, "second");
  readonly element = html(
    "div",
    { class: "play-opponent", hidden: true },
    html("label", {}, html("span", {}, "Opponent"), this.#opponent),
    html("label", {}, html("span", {}, "Who begins"), this.#opener),
  );

  /** Another opponent takes over the game as it stands, but another opener needs a new game. */
  constructor(onChange: (opponent: Opponent, side: Side, needsRestart: boolean) => void) {
    this.element.addEventListener("change", ({ target }) => {
      const opponent = this.#opponent.value as Opponent;
      this.#opener.disabled = opponent === "person";
      onChange(opponent, this.#opener.value as Side, target === this.#opener);
    });
  }
}

function select(choices: Record<string, string>, chosen: string): HTMLSelectElement {
  const option = ([value, text]: [string, string]): HTMLElement =>
    html("option", { value, selected: value === chosen }, text);
  return html("select", {}, ...Object.entries(choices).map(option));
}
