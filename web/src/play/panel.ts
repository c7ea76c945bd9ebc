import type { Puzzle } from "../../generated/puz.js";
import type { CoreClient } from "../core/client.ts";
import { html } from "../dom.ts";

export interface PlayOptions {
  /** For a pupil: no word of code, and at the end the answer to hand in. */
  isForPupil: boolean;
}

/** Begins to play a puzzle of the core's session. */
export class PlayPanel {
  readonly element = html("div", { class: "play" });

  constructor(
    readonly core: CoreClient,
    puzzle: Puzzle,
    readonly options: PlayOptions,
  ) {
    this.element.append(puzzle.description);
  }
}
