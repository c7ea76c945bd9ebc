// Whether code is running, and how far it is.

import type { Progress } from "../../generated/puz.js";
import { html } from "../dom.ts";

export class Status {
  readonly #state = html("span", { role: "status" });
  readonly #bar = html("progress", { "aria-label": "Progress", hidden: true });
  readonly #detail = html("span", { class: "detail" });
  readonly element = html("div", { class: "status" }, this.#state, this.#bar, this.#detail);
  #began = 0;

  begin(): void {
    this.#began = performance.now();
    this.#state.textContent = "Running…";
    this.#bar.hidden = false;
    this.report(undefined);
  }

  report(progress: Progress | undefined): void {
    if (progress?.fraction === undefined) this.#bar.removeAttribute("value");
    else this.#bar.value = progress.fraction;

    const nodes = progress?.nodes.toLocaleString("en", { notation: "compact" });
    const method = progress?.method === "none" ? "search" : progress?.method;
    this.#detail.textContent = progress ? `${method}, ${nodes} nodes` : "";
  }

  clear(): void {
    this.#state.textContent = "Not run yet";
    this.#detail.textContent = "";
  }

  end(state: string): void {
    const seconds = (performance.now() - this.#began) / 1000;
    this.#state.textContent = state;
    this.#bar.hidden = true;
    this.#detail.textContent = `${seconds.toFixed(seconds < 10 ? 2 : 0)} s`;
  }
}
