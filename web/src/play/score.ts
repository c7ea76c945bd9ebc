// The count of moves beside the best, and whose turn it is.

import type { Best, PlayState } from "../../generated/puz.js";
import { html } from "../dom.ts";
import { grouped, playerName } from "./words.ts";

export class Score {
  readonly element = html("div", { class: "play-score", role: "group", "aria-label": "Score" });

  /** `best` is missing while it is searched for. */
  show(state: PlayState, best: Best | undefined): void {
    const figures = [figure("Moves", grouped(String(state.movesMade)))];
    if (state.cost !== undefined) figures.push(figure("Cost", grouped(state.cost)));
    if (state.isGame) figures.push(playerFigure(state));
    const least = state.cost === undefined ? "Best" : "Best cost";
    figures.push(figure(state.isGame ? "Best play from start" : least, bestText(best, state)));
    this.element.replaceChildren(...figures);
  }
}

function playerFigure(state: PlayState): HTMLElement {
  const { outcome, toMove, moverName } = state;
  if (outcome.type === "won") return figure("Winner", playerName(outcome.winner, state));
  if (outcome.type === "drawn") return figure("Winner", "Nobody");

  const name = playerName(toMove, state);
  return figure("To move", moverName === undefined ? name : `${name} (${moverName})`);
}

/** A long number wraps between its groups of digits. */
function figure(title: string, value: string): HTMLElement {
  const style = /^[\d,.]{1,7}$/.test(value) ? "number" : undefined;
  const groups = value.split(",");
  const parts = groups.flatMap((group, index) => (index ? [",", html("wbr"), group] : [group]));
  const shown = html("strong", { class: style }, ...parts);
  return html("p", {}, html("span", {}, title), " ", shown, " ");
}

function bestText(best: Best | undefined, state: PlayState): string {
  switch (best?.type) {
    case undefined:
      return "…";
    case "moves":
    case "cost":
      return grouped(best.least);
    case "winner": {
      const name = playerName(best.winner, state);
      return name === "You" ? "You win" : `${name} wins`;
    }
    case "draw":
      return "a draw";
    case "unsolvable":
      return "no solution";
    case "unknown":
      return "unknown";
  }
}
