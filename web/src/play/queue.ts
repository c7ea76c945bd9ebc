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

  isClosed = false;
  #last: Promise<unknown> = Promise.resolve();
  #isWorking = false;
  #stops = 0;

  constructor(
    private readonly core: CoreClient,
    private readonly onFailure: (error: CoreError) => void,
  ) {}

  /** Resolves when the work is done, has failed or is dropped. A stop drops what is not `isKept`. */
  add(doing: string, work: () => Promise<void>, isKept = false): Promise<void> {
    const stops = this.#stops;
    const done = this.#last.then(async () => {
      if (!this.isClosed && (isKept || stops === this.#stops)) await this.#run(doing, work);
    });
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

  close(): void {
    if (!this.isClosed) this.stop();
    this.isClosed = true;
  }

  async #run(doing: string, work: () => Promise<void>): Promise<void> {
    this.describe(doing);
    this.#isWorking = true;
    const timer = window.setTimeout(() => (this.element.hidden = false), LONG);
    try {
      await work();
    } catch (error) {
      if (!(error instanceof CoreError)) throw error;
      this.onFailure(error);
    } finally {
      clearTimeout(timer);
      this.element.hidden = true;
      this.#isWorking = false;
    }
  }
}
