// A block of puz code in the manual, which can be run where it stands.

import { button, html } from "../dom.ts";
import { ask } from "../editor/analyst.ts";
import "../editor/colours.css";
import { icon } from "../icons.ts";
import { Runner } from "../output/runner.ts";
import { openPlay } from "../play/dialog.ts";

/** Colours each block when it first comes into view. */
const watcher = new IntersectionObserver((entries) => {
  for (const { target } of entries.filter(({ isIntersecting }) => isIntersecting)) {
    watcher.unobserve(target);
    void colour(target);
  }
});

async function colour(element: Element): Promise<void> {
  const code = element.textContent;
  const nodes: (Node | string)[] = [];
  let done = 0;
  for (const { from, to, kind } of (await ask("highlight", code, [])) ?? []) {
    nodes.push(
      code.slice(done, from),
      html("span", { class: `code-${kind}` }, code.slice(from, to)),
    );
    done = to;
  }
  element.replaceChildren(...nodes, code.slice(done));
}

/** One worker and one output for all blocks. The output stands below the block that ran last. */
export class BlockRunner {
  readonly #runner: Runner = new Runner({
    play: (puzzle) => void openPlay(this.#runner, puzzle),
  });
  readonly #stop = button({ class: "small" }, () => this.stop(), icon("stop"), "Stop");
  readonly #silence = html("p", { class: "muted" }, "It shows nothing, and every assert holds.");
  readonly #result = html(
    "div",
    { class: "result", role: "group", "aria-label": "Result" },
    html("div", { class: "result-head" }, this.#runner.status.element, this.#stop),
    html("div", { "aria-live": "polite" }, this.#runner.element, this.#silence),
  );

  constructor() {
    this.#runner.addEventListener("change", () => {
      this.#stop.ariaDisabled = String(!this.#runner.isBusy);
      this.#silence.hidden = true;
    });
  }

  block(code: string, openInEditor: () => void): HTMLElement {
    const text = html("code", {}, new Text(code));
    watcher.observe(text);

    const run = button({ class: "small" }, () => this.#run(block, code), icon("run"), "Run");
    const open = button({ class: "quiet small" }, openInEditor, icon("code"), "Open in editor");
    const actions = html("div", { class: "actions" }, run, open);
    const block = html("div", { class: "block" }, html("pre", {}, text), actions);
    return block;
  }

  stop(): void {
    this.#runner.stop();
  }

  async #run(block: HTMLElement, code: string): Promise<void> {
    // The block keeps its place on the screen when the output leaves one above it.
    const { top } = block.getBoundingClientRect();
    block.append(this.#result);
    block.closest(".pane-body")?.scrollBy(0, block.getBoundingClientRect().top - top);
    this.#result.firstElementChild?.scrollIntoView({ block: "nearest" });

    const hasWorked = await this.#runner.run(code);
    this.#silence.hidden = !hasWorked || this.#runner.element.textContent !== "";
  }
}
