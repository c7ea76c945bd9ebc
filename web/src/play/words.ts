// What the panel says.

import type { Advice, PlayState, Side } from "../../generated/puz.js";
import { counted } from "../dom.ts";

/** The core's messages begin in lower case and have no full stop. */
export function sentence(text: string): string {
  const ended = /[.?!]$/.test(text) ? text : `${text}.`;
  return ended.charAt(0).toUpperCase() + ended.slice(1);
}

export function playerName(side: Side, { computer }: PlayState): string {
  if (computer === undefined) return side === "first" ? "Player 1" : "Player 2";
  return side === computer ? "The computer" : "You";
}

export function turnWords(state: PlayState): string {
  const name = playerName(state.toMove, state);
  return name === "You" ? "Your move" : `${name} to move`;
}

export function moveWords(state: PlayState): string {
  const made = state.lastMove ?? "";
  if (!state.isGame) return `Move ${String(state.movesMade)}: ${made}.`;

  const mover = playerName(state.toMove === "first" ? "second" : "first", state);
  const excuse = state.isGuess ? " It is guessing: its search ran out of time or memory." : "";
  return `${mover} played ${made}.${excuse}`;
}

export function adviceWords(advice: Advice, state: PlayState): string {
  switch (advice.type) {
    case "move":
      return `Hint: ${advice.text}`;
    case "unknown":
      return "No hint: the search ran out of time or memory.";
    case "noGoodMove":
      if (state.isGame) return "Hint: against best play every move loses.";
      if (state.movesMade === 0) return "Hint: it cannot be solved.";
      return "Hint: it cannot be solved from here. Try Undo.";
  }
}

export function endingWords(state: PlayState): string | undefined {
  const moves = counted(state.movesMade, "move");
  switch (state.outcome.type) {
    case "open":
      return undefined;
    case "stuck":
      return "Stuck: no move is left. Undo or restart.";
    case "solved":
      return `Solved in ${moves}.`;
    case "won": {
      const name = playerName(state.outcome.winner, state);
      return `${name} ${name === "You" ? "win" : "wins"}! No move is left after ${moves}.`;
    }
  }
}
