// A play: its table, the buttons that every kind has, and what there is to say.

import type { Best, PlayState, Puzzle } from "../../generated/puz.js";
import { type CoreClient, CoreError } from "../core/client.ts";
import { button, clipped, html } from "../dom.ts";
import { type IconName, icon } from "../icons.ts";
import { handIn } from "./hand-in.ts";
import { Message } from "./message.ts";
import { OpponentChoice } from "./opponent.ts";
import { WorkQueue } from "./queue.ts";
import { Score } from "./score.ts";
import { type Table, type TableHost, isComputersTurn, takeKeys, takesMoves } from "./table.ts";
import { tableFor } from "./tables.ts";
import { adviceWords, moveWords, returnWords, sentence } from "./words.ts";
import "./panel.css";

export interface PlayOptions {
  /** For a pupil: no word of code, and at the end the answer to hand in. */
  isForPupil: boolean;
}

/** The milliseconds for finding the best. At the start, moves wait behind that search. */
const PATIENCE = { atStart: 800, atEnd: 5000 };

/** Begins to play a puzzle of the core's session. It fills the height that it is given. */
export class PlayPanel implements TableHost {
  /** A click anywhere in it leaves it the focus, and so the keys. */
  readonly element = html("div", { class: "play", tabindex: -1 });

  readonly #room = html("div", { class: "play-table" });
  readonly #instructions = html("p", { class: "play-instructions muted" });
  readonly #spoken = html("p", { class: "unseen", "aria-live": "polite" });
  readonly #handIn = html("div", { class: "play-hand-in" });
  readonly #score = new Score();
  readonly #message = new Message();
  readonly #queue: WorkQueue;

  readonly #undo = action("undo", "Undo", () => this.#takeBack());
  readonly #hint = action("hint", "Hint", () => this.#askHint());
  readonly #restart = action("restart", "Restart", () => this.#begin());
  readonly #resume = action("run", "Let the computer move", () => this.#change());
  readonly #opponent = new OpponentChoice((opponent, side, needsRestart) => {
    void this.#change(async () => {
      if (needsRestart) await this.core.call("playRestart");
      return this.core.call("playAgainst", opponent, side);
    }, "setting");
  });

  #table: Table | undefined;
  #state: PlayState | undefined;
  #best: Best | undefined;
  #changes = 0;
  #isHinting = false;
  /** From a move against the computer until its reply shows. */
  #awaitsReply = false;

  constructor(
    private readonly core: CoreClient,
    private readonly puzzle: Puzzle,
    readonly options: PlayOptions,
  ) {
    this.#queue = new WorkQueue(core, (error) => this.#fail(error));
    const actions = [this.#undo, this.#hint, this.#restart];
    const talk = [this.#message.element, this.#queue.element, this.#resume, this.#instructions];
    const side = html(
      "div",
      { class: "play-side" },
      html("div", { class: "play-actions" }, ...actions),
      this.#opponent.element,
      html("div", { class: "play-talk" }, ...talk),
      this.#handIn,
    );
    const parts = [this.#score.element, this.#room, side, this.#spoken];
    this.element.append(html("div", { class: "play-parts" }, ...parts));
    takeKeys(this.element, (key) => !this.#queue.isClosed && this.#table?.press?.(key) === true);
    this.#begin();
  }

  get isPending(): boolean {
    return this.#changes > 0;
  }

  /** Whether a person has made moves. */
  get hasMoves(): boolean {
    return !this.#queue.isClosed && this.#state?.canUndo === true;
  }

  get isFinished(): boolean {
    return ["solved", "won", "drawn"].includes(this.#state?.outcome.type ?? "open");
  }

  async move(call: (core: CoreClient) => Promise<PlayState>): Promise<boolean> {
    // After the reply, the move would be made in a position that the person has not seen.
    if (this.#awaitsReply || (this.#state && isComputersTurn(this.#state))) {
      this.refuse("wait for the computer's move");
      return false;
    }

    this.#awaitsReply = this.#state?.computer !== undefined;
    let made: PlayState | undefined;
    await this.#change(async () => {
      if (this.#state && takesMoves(this.#state)) made = await call(this.core);
      return made;
    }, "move");
    return made !== undefined;
  }

  async ask<T>(doing: string, call: (core: CoreClient) => Promise<T>): Promise<T | undefined> {
    const state = this.#state;
    let answer: T | undefined;
    await this.#queue.add(doing, async () => {
      if (this.#state === state) answer = await call(this.core);
    });
    return answer;
  }

  refuse(reason: string): void {
    this.#message.show("refusal", [sentence(reason)]);
  }

  clearRefusal(): void {
    this.#message.clearRefusal();
  }

  announce(text: string): void {
    this.#spoken.textContent = clipped(text);
  }

  /** Stops the work that is under way, and begins no more. */
  close(): void {
    this.#queue.close();
  }

  #begin(): void {
    const { core, puzzle } = this;
    void this.#change(() =>
      this.#state ? core.call("playRestart") : core.call("playStart", puzzle.id),
    );
    if (!this.#best) this.#findBest(PATIENCE.atStart);
  }

  #takeBack(): void {
    void this.#change(async () => (this.#state?.canUndo ? this.core.call("playUndo") : undefined));
  }

  async #askHint(): Promise<void> {
    if (this.#isHinting) return;
    this.#isHinting = true;
    await this.#queue.add("Looking for a hint…", async () => {
      if (!this.#state || !takesMoves(this.#state)) return;
      const advice = await this.core.call("playHint");
      if (advice.type === "move") this.#table?.mark(advice);
      this.#message.show("hint", [adviceWords(advice, this.#state)]);
    });
    this.#isHinting = false;
  }

  /**
   * Shows the state that the call gives, if any. Then the computer moves, if it is its turn.
   * A setting outlasts a stop, since its control shows it as made.
   */
  async #change(
    call?: () => Promise<PlayState | undefined>,
    kind?: "move" | "setting",
  ): Promise<void> {
    const work = async (): Promise<void> => {
      const state = await call?.();
      const moved = state && kind === "move" ? [moveWords(state)] : [];
      if (state) await this.#show(state, [...moved, ...returnWords(this.#state, state)]);
      if (this.#queue.isClosed || !this.#state || !isComputersTurn(this.#state)) return;

      this.#queue.describe("The computer is thinking…");
      const replied = await this.core.call("playReply");
      await this.#show(replied, [...moved, moveWords(replied)]);
    };

    this.#changes += 1;
    this.#updateActions();
    await this.#queue.add("Working…", work, kind === "setting");
    this.#changes -= 1;
    if (this.#changes === 0) this.#awaitsReply = false;
    this.#updateActions();
  }

  async #show(state: PlayState, news: string[]): Promise<void> {
    const isFirst = !this.#table;
    if (!this.#table || state.layout.type !== this.#state?.layout.type) {
      this.#table = tableFor(state.layout, this);
      this.#room.replaceChildren(this.#table.element);
    }
    this.#state = state;
    this.#awaitsReply = isComputersTurn(state);
    this.#instructions.textContent = this.#table.instructions;
    this.#opponent.element.hidden = !state.isGame;
    this.#score.show(state, this.#best);
    this.#handIn.replaceChildren();
    this.#updateActions();

    if (state.outcome.type !== "open") this.#message.showEnding(state, undefined);
    else if (news.length > 0) this.#message.show("news", [news.join(" ")]);
    else this.#message.clear();

    await this.#table.show(state.layout, state);
    this.#placeFocus(state, isFirst);
    if (state.outcome.type === "solved") this.#findBest(PATIENCE.atEnd);
    if (this.options.isForPupil && this.isFinished) {
      this.#handIn.append(...handIn(await this.core.call("playWork"), state.isGame));
      this.#handIn.scrollIntoView({ block: "nearest" });
    }
  }

  #placeFocus({ layout, outcome }: PlayState, isFirst: boolean): void {
    if (isFirst) {
      // A pupil reads the task first.
      const preventScroll = this.options.isForPupil;
      this.#room.querySelector<HTMLElement>("[tabindex='0'], button")?.focus({ preventScroll });
    } else if (layout.type === "listed" && outcome.type !== "open") {
      if (this.#room.contains(document.activeElement)) this.#message.element.focus();
    }
  }

  #findBest(patience: number): void {
    void this.#queue.add("Looking for the best…", async () => {
      const state = this.#state;
      if (!state || (this.#best && state.outcome.type !== "solved")) return;

      // The play can do without it, as one with no goal must.
      this.#best = await this.core.call("playBest", patience).catch((error: unknown): Best => {
        if (!(error instanceof CoreError) || error.endedSession) throw error;
        return { type: "unknown" };
      });
      this.#score.show(state, this.#best);
      if (state.outcome.type === "solved") this.#message.showEnding(state, this.#best);
    });
  }

  /** While changes wait, Undo and Restart may soon have something to take back. */
  #updateActions(): void {
    const state = this.#queue.isClosed ? undefined : this.#state;
    const enable = (control: HTMLElement, isEnabled: boolean): void =>
      control.setAttribute("aria-disabled", String(!isEnabled));
    const canUndo = state !== undefined && (state.canUndo || this.isPending);
    enable(this.#undo, canUndo);
    enable(this.#restart, state ? canUndo : !this.#queue.isClosed && !this.isPending);
    enable(this.#hint, state !== undefined && takesMoves(state));
    this.#resume.hidden = !state || this.isPending || !isComputersTurn(state);
  }

  #fail(error: CoreError): void {
    this.#message.showFailure(error, this.options.isForPupil);
    if (!error.endedSession) return;

    this.close();
    this.#room.inert = this.#opponent.element.inert = true;
    this.#updateActions();
  }
}

function action(name: IconName, text: string, act: () => unknown): HTMLButtonElement {
  const press = (): unknown => control.ariaDisabled !== "true" && act();
  const control: HTMLButtonElement = button({}, press, icon(name), text);
  return control;
}
