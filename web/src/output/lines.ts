// Printed text. Of a flood only the start and the end are laid out, so the page keeps up.

import { button, html } from "../dom.ts";
import { download } from "../download.ts";
import { icon } from "../icons.ts";

/** The characters that are shown from the start, and from the end. */
const HEAD = 60_000;
const TAIL = 10_000;

/** What text between two pictures still gets, once a run has used up `HEAD`. */
const LEAST_ROOM = 1000;

/** The characters that are kept for the download. */
const MOST_KEPT = 50_000_000;

export class Lines {
  readonly #head = html("pre");
  readonly #gap = html("p", { class: "gap" });
  readonly #hidden = html("span");
  readonly #tail = html("pre");
  readonly element = html("div", { class: "lines" }, this.#head);

  #length = 0;
  readonly #kept: string[] = [];

  /** `room` is how much of `HEAD` earlier text has left. */
  constructor(private readonly room = HEAD) {}

  /** The room that this leaves to the next text of the same run. */
  get roomLeft(): number {
    return Math.max(this.room - this.#length, LEAST_ROOM);
  }

  add(text: string): void {
    const chunk = `${text}\n`;
    const before = this.#length;
    this.#length += chunk.length;
    if (before < MOST_KEPT) this.#kept.push(chunk.slice(0, MOST_KEPT - before));

    if (before < this.room) this.#head.append(chunk.slice(0, this.room - before));
    if (this.#length > this.room) this.#overflow(chunk.slice(Math.max(this.room - before, 0)));
  }

  #overflow(text: string): void {
    const tailRoom = Math.min(TAIL, this.room);
    const tail = (this.#tail.textContent + text.slice(-tailRoom)).slice(-tailRoom);
    this.#tail.textContent = tail;

    const hidden = this.#length - this.room - tail.length;
    const lost = this.#length > MOST_KEPT ? " The download has the first 50 million." : "";
    this.#hidden.textContent = `${hidden.toLocaleString("en")} characters are not shown.${lost}`;
    this.#gap.hidden = hidden === 0;

    if (!this.#tail.parentNode) {
      const save = (): void => download("output.txt", new Blob(this.#kept));
      const offer = button({ class: "small" }, save, icon("download"), "Download the text");
      this.#gap.append(this.#hidden, offer);
      this.element.append(this.#gap, this.#tail);
    }
  }
}
