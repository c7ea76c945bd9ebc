// A play: its table, the buttons that every kind has, and what there is to say.

import type { PlayState, Puzzle } from "../../generated/puz.js";
import { type CoreClient, CoreError } from "../core/client.ts";
import { button, counted, html } from "../dom.ts";
import { icon } from "../icons.ts";
import { type Table, type TableHost, isComputersTurn, takesMoves } from "./table.ts";
import { tableFor } from "./tables.ts";
import { adviceWords, endingWords, moveWords, sentence, turnWords } from "./words.ts";
import "./panel.css";

export interface PlayOptions {
  /** For a pupil: no word of code, and at the end the answer to hand in. */
  isForPupil: boolean;
}

/** Begins to play a puzzle of the core's session. It fills the height that it is given. */
export class PlayPanel implements TableHost {
  readonly #room = html("div", { class: "play-table" });
  readonly #score = html("p");
  readonly #message = html("p", { role: "status" });
  readonly element = html(
    "div",
    { class: "play" },
    this.#room,
    html(
      "div",
      { class: "play-side" },
      this.#score,
      button({}, () => this.#change(() => this.core.call("playUndo")), icon("undo"), "Undo"),
      button({}, () => this.#hint(), icon("hint"), "Hint"),
      button({}, () => this.#change(() => this.core.call("playRestart")), "Restart"),
      this.#message,
    ),
  );

  #table: Table | undefined;
  #state: PlayState | undefined;
  #queue = Promise.resolve(true);
  #waiting = 0;

  constructor(
    readonly core: CoreClient,
    puzzle: Puzzle,
    readonly options: PlayOptions,
  ) {
    void this.#change(() => core.call("playStart", puzzle.id));
  }

  get isPending(): boolean {
    return this.#waiting > 0;
  }

  async move(call: (core: CoreClient) => Promise<PlayState>): Promise<boolean> {
    if (!this.#state || !takesMoves(this.#state)) return false;
    return this.#change(() => call(this.core));
  }

  refuse(reason: string): void {
    this.announce(sentence(reason));
  }

  announce(text: string): void {
    this.#message.textContent = text;
  }

  #hint(): Promise<boolean> {
    return this.#enqueue(async () => {
      const advice = await this.core.call("playHint");
      if (advice.type === "move") this.#table?.mark(advice);
      if (this.#state) this.announce(adviceWords(advice, this.#state));
    });
  }

  #change(call: () => Promise<PlayState>): Promise<boolean> {
    return this.#enqueue(async () => {
      const state = await call();
      await this.#show(state);
      if (isComputersTurn(state)) await this.#show(await this.core.call("playReply"));
    });
  }

  #enqueue(work: () => Promise<void>): Promise<boolean> {
    this.#waiting++;
    this.#queue = this.#queue.then(async () => {
      try {
        await work();
        return true;
      } catch (error) {
        if (!(error instanceof CoreError)) throw error;
        this.refuse(error.message);
        return false;
      } finally {
        this.#waiting--;
      }
    });
    return this.#queue;
  }

  async #show(state: PlayState): Promise<void> {
    if (!this.#table || state.layout.type !== this.#state?.layout.type) {
      this.#table = tableFor(state.layout, this);
      this.#room.replaceChildren(this.#table.element);
    }
    this.#state = state;
    const moves = counted(state.movesMade, "move");
    this.#score.textContent = state.isGame ? `${moves}. ${turnWords(state)}` : moves;
    const news = state.movesMade > 0 ? moveWords(state) : this.#table.instructions;
    this.announce(endingWords(state) ?? news);
    await this.#table.show(state.layout, state);
  }
}
