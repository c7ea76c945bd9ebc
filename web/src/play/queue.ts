// The work of a play, done strictly in the order in which it was asked for.

import { type CoreClient, CoreError } from "../core/client.ts";
import { button, html } from "../dom.ts";
import { icon } from "../icons.ts";

/** The milliseconds after which work counts as long. */
const LONG = 400;

export class WorkQueue {
  readonly #doing = html("span");
  /** Shows during long work, with a button that stops it. */
  readonly element = html(
    "p",
    { class: "play-busy", hidden: true },
    html("span", { class: "play-spinner" }),
    this.#doing,
    button({ class: "small" }, () => this.stop(), icon("stop"), "Stop"),
  );

  #last: Promise<unknown> = Promise.resolve();
  #isWorking = false;
  /** Work that was asked for before the last stop is dropped. */
  #stops = 0;

  constructor(
    private readonly core: CoreClient,
    private readonly onFailure: (error: CoreError) => void,
  ) {}

  /** Resolves to whether the work was done. */
  add(doing: string, work: () => Promise<void>): Promise<boolean> {
    const stops = this.#stops;
    const done = this.#last.then(() => stops === this.#stops && this.#run(doing, work));
    this.#last = Promise.allSettled([done]);
    return done;
  }

  /** Says what the running work has gone on to. */
  describe(doing: string): void {
    this.#doing.textContent = doing;
  }

  stop(): void {
    this.#stops += 1;
    if (this.#isWorking) this.core.stop();
  }

  async #run(doing: string, work: () => Promise<void>): Promise<boolean> {
    this.describe(doing);
    this.#isWorking = true;
    const timer = window.setTimeout(() => (this.element.hidden = false), LONG);
    try {
      await work();
      return true;
    } catch (error) {
      if (!(error instanceof CoreError)) throw error;
      this.onFailure(error);
      return false;
    } finally {
      clearTimeout(timer);
      this.element.hidden = true;
      this.#isWorking = false;
    }
  }
}
