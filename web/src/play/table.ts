// What passes between the panel and the part of it that shows the position and takes moves.

import type { Gesture, HintedMove, Layout, PlayState } from "../../generated/puz.js";
import type { CoreClient } from "../core/client.ts";

export type LayoutOf<Type extends Layout["type"]> = Extract<Layout, { type: Type }>;

/** What a table may ask of the panel. */
export interface TableHost {
  /** Whether the position that shows is about to change. */
  readonly isPending: boolean;
  /**
   * Makes a person's move by a call that gives the new state, after the moves that are waiting.
   * The panel shows the state or tells the failure. Resolves to whether the move was made.
   */
  move(call: (core: CoreClient) => Promise<PlayState>): Promise<boolean>;
  /**
   * Makes a call that changes nothing, after the work that is waiting. `doing` shows if it is slow.
   * Resolves to nothing if it has failed, was stopped, or is about a position that no longer shows.
   */
  ask<T>(doing: string, call: (core: CoreClient) => Promise<T>): Promise<T | undefined>;
  /** Tells why something that the person tried is no move. */
  refuse(reason: string): void;
  /** Takes away a refusal, since the person has begun another move. */
  clearRefusal(): void;
  /** Tells a screen reader of something that is no move, such as a choice. */
  announce(text: string): void;
}

export interface Table<Shown extends Layout = Layout> {
  /** It gets the room that the panel has left, as a size container. */
  readonly element: HTMLElement;
  /** One or two sentences on how to move. */
  readonly instructions: string;
  /** Shows a position, with no hint marked. The computer's reply waits for the promise. */
  show(layout: Shown, state: PlayState): void | Promise<void>;
  /** Marks a hint for the position that shows. */
  mark(hint: HintedMove): void;
  /** Takes a key that is pressed anywhere in the play. Gives whether it was one for the table. */
  press?(key: string): boolean;
}

/** Has `press` take the keys that are no shortcuts, not yet taken, and not typed into a field. */
export function takeKeys(element: HTMLElement, press: (key: string) => boolean): void {
  element.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
    if ((event.target as Element).matches("input, textarea, select")) return;
    if (press(event.key)) event.preventDefault();
  });
}

export function makeGesture(host: TableHost, gesture: Gesture): Promise<boolean> {
  return host.move((core) => core.call("playGesture", gesture));
}

export function isComputersTurn(state: PlayState): boolean {
  return state.outcome.type === "open" && state.computer === state.toMove;
}

/** A puzzle that is stuck still takes moves: a number can be erased, or a refusal explained. */
export function takesMoves(state: PlayState): boolean {
  return ["open", "stuck"].includes(state.outcome.type) && !isComputersTurn(state);
}
