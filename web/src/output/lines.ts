// Printed text. Of a flood only the start and the end are laid out, so the page keeps up.

import { button, html } from "../dom.ts";
import { download } from "../download.ts";
import { icon } from "../icons.ts";

/** The characters that are shown from the start, and from the end. */
const HEAD = 60_000;
const TAIL = 10_000;

/** The characters that are kept for the download. */
const MOST_KEPT = 50_000_000;

export class Lines {
  readonly #head = html("pre");
  readonly element = html("div", { class: "lines" }, this.#head);

  #length = 0;
  readonly #kept: string[] = [];
  #tail: HTMLPreElement | undefined;
  #tailText = "";

  /** `room` is how much of `HEAD` earlier text has left. */
  constructor(private readonly room = HEAD) {}

  /** The room that this leaves to the next text of the same run. */
  get roomLeft(): number {
    return Math.max(this.room - this.#length, TAIL / 10);
  }

  add(text: string): void {
    const chunk = `${text}\n`;
    const room = Math.max(this.room - this.#length, 0);
    if (this.#length < MOST_KEPT) this.#kept.push(chunk.slice(0, MOST_KEPT - this.#length));
    this.#length += chunk.length;

    if (room > 0) this.#head.append(chunk.slice(0, room));
    if (chunk.length > room) this.#addToTail(chunk.slice(room));
  }

  #addToTail(text: string): void {
    const tailRoom = Math.min(TAIL, this.room);
    this.#tailText = (this.#tailText + text.slice(-tailRoom)).slice(-tailRoom);
    this.#tail ??= html("pre");
    this.#tail.textContent = this.#tailText;
    this.element.replaceChildren(this.#head, this.#gap(this.room + tailRoom), this.#tail);
  }

  #gap(shown: number): Node | string {
    if (this.#length <= shown) return "";
    const hidden = (this.#length - shown).toLocaleString("en");
    const label = this.#length > MOST_KEPT ? "Download the first 50 MB" : "Download all the text";
    const save = (): void => download("output.txt", new Blob(this.#kept));
    const link = button({ class: "small" }, save, icon("download"), label);
    return html("p", { class: "gap" }, `${hidden} characters are not shown.`, link);
  }
}
