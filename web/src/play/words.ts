// What the panel says.

import type { Advice, Best, PlayState, Side } from "../../generated/puz.js";
import { counted } from "../dom.ts";

/** The core's messages begin in lower case and have no full stop. */
export function sentence(text: string): string {
  const ended = /[.?!]$/.test(text) ? text : `${text}.`;
  return ended.charAt(0).toUpperCase() + ended.slice(1);
}

export function playerName(side: Side, { computer }: PlayState): string {
  if (computer === undefined) return side === "first" ? "Player 1" : "Player 2";
  return side === computer ? "Computer" : "You";
}

function subject(side: Side, state: PlayState): string {
  return side === state.computer ? "The computer" : playerName(side, state);
}

/** A number of any size, as in "1,048,575". */
export function grouped(number: string): string {
  const MOST_DIGITS = 24;
  if (!/^\d+$/.test(number)) return number;
  const notation = number.length > MOST_DIGITS ? "scientific" : "standard";
  return BigInt(number).toLocaleString("en", { notation });
}

export function moveWords(state: PlayState): string {
  const made = state.lastMove ?? "";
  if (!state.isGame) return `Move ${String(state.movesMade)}: ${made}.`;

  const mover = subject(state.toMove === "first" ? "second" : "first", state);
  const excuse = state.isGuess ? " It is guessing: its search ran out of time or memory." : "";
  return `${mover} played ${made}.${excuse}`;
}

/** Nothing unless moves have been taken back. */
export function returnWords(before: PlayState | undefined, { movesMade }: PlayState): string[] {
  if (!before || movesMade >= before.movesMade) return [];
  return [movesMade === 0 ? "Back at the start." : `Back after move ${String(movesMade)}.`];
}

export function adviceWords(advice: Advice, state: PlayState): string {
  switch (advice.type) {
    case "move":
      if (state.layout.type === "spots") return `Hint: draw the dashed line, ${advice.text}.`;
      return `Hint: ${advice.reason ?? advice.text}`;
    case "unknown":
      return "No hint: the search ran out of time or memory.";
    case "noGoodMove":
      if (state.isGame) return "Hint: against best play every move loses.";
      if (state.movesMade === 0) return "Hint: it cannot be solved.";
      return "Hint: it cannot be solved from here. Try Undo.";
  }
}

/** Whether the play has ended well for whoever is at the screen. */
export function isSuccess({ outcome, computer }: PlayState): boolean {
  return outcome.type === "solved" || (outcome.type === "won" && outcome.winner !== computer);
}

/** A headline, and what else there is to say. Nothing while the play is open. */
export function endingWords(state: PlayState, best: Best | undefined): string[] {
  const moves = counted(state.movesMade, "move");
  switch (state.outcome.type) {
    case "open":
      return [];
    case "stuck":
      return ["Stuck.", stuckWords(state)];
    case "solved": {
      const cost = state.cost === undefined ? "" : `, at a cost of ${grouped(state.cost)}`;
      return [`Solved in ${moves}${cost}!`, ...tourWords(state), ...rankWords(best)];
    }
    case "won": {
      const name = subject(state.outcome.winner, state);
      const cause = state.outcome.hasResult ? "The game is over." : "No move is left.";
      return [name === "You" ? "You win!" : `${name} wins!`, afterLastMove(state, cause)];
    }
    case "drawn":
      return ["A draw.", afterLastMove(state, "The game is over.")];
  }
}

function afterLastMove(state: PlayState, words: string): string {
  return state.movesMade > 0 ? `${moveWords(state)} ${words}` : words;
}

function stuckWords({ layout, canUndo }: PlayState): string {
  if (!canUndo) return "There is no move to make.";
  if (layout.type === "board" && layout.walked === layout.cells.length) {
    return "Every cell is visited, but that is not the hidden text. Undo or restart.";
  }
  if (layout.type === "board" && layout.hasClues) {
    return `No cell is left for ${String(layout.walked + 1)}. Change a number, or undo.`;
  }
  return "No move is left. Undo or restart.";
}

function tourWords({ layout }: PlayState): string[] {
  if (layout.type !== "board" || layout.hasClues) return [];
  const kind = layout.isClosed ? "closed: it ends" : "open: it does not end";
  return [`The tour is ${kind} a move away from its start.`];
}

function rankWords(best: Best | undefined): string[] {
  if (best === undefined) return [];
  if (best.type !== "moves" && best.type !== "cost") return ["The best is not known."];
  if (best.isMet) return ["That is the best possible."];
  return [`The best ${best.type === "cost" ? "costs" : "takes"} ${grouped(best.least)}.`];
}
