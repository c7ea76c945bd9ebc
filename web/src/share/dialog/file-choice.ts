// Whether the files that a script has read go along with it.

import { SCRIPT } from "../../core/names.ts";
import { html } from "../../dom.ts";
import { fileSize } from "../../download.ts";
import type { Runner } from "../../output/runner.ts";
import type { Files } from "../link/contents.ts";
import { someNames } from "../notice.ts";

export class FileChoice {
  readonly #box = html("input", { type: "checkbox", checked: true });
  readonly #text = html("span");
  readonly element = html("label", { class: "check", hidden: true }, this.#box, this.#text);
  #read: Files = new Map();

  constructor(onChange: () => void) {
    this.#box.addEventListener("change", onChange);
  }

  get files(): Files {
    return this.#box.checked ? this.#read : new Map();
  }

  /** Offers what the runner's code has read. Without a runner, no files are needed. */
  offer(runner: Runner | undefined): void {
    const wasRead = (name: string): boolean =>
      name !== SCRIPT && runner?.history.filesRead.has(name) === true;
    this.#read = new Map([...(runner?.core.disk.files ?? [])].filter(([name]) => wasRead(name)));

    const names = someNames([...this.#read.keys()]);
    const size = fileSize([...this.#read.values()].reduce((sum, { length }) => sum + length, 0));
    this.#text.textContent =
      `Include the files that the script reads: ${names} (${size}). ` +
      "It needs them to run, and whoever gets the link can read them.";
    this.element.hidden = this.#read.size === 0;
  }
}
