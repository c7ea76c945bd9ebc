// The page for writing: the editor, the output with its REPL line, and the manual beside them.

import type { Puzzle } from "../../generated/puz.js";
import { Disk } from "../core/disk.ts";
import { button, html } from "../dom.ts";
import { ScriptEditor } from "../editor/script-editor.ts";
import { ReplLine } from "../editor/repl-line.ts";
import { type IconName, icon } from "../icons.ts";
import logo from "../logo.svg";
import { Runner } from "../output/runner.ts";
import { openPlay } from "../play/dialog.ts";
import { Desk } from "../share/desk/desk.ts";
import { openShare } from "../share/dialog/dialog.ts";
import { openFiles } from "../share/files/dialog.ts";
import { acceptDrops } from "../share/files/drops.ts";
import { followOutput } from "./follow.ts";
import { ManualPane } from "./manual-pane.ts";
import { themeButton } from "./theme.ts";
import welcome from "./welcome.puz?raw";
import "./workbench.css";

export class Workbench {
  readonly #disk = new Disk();
  readonly #runner: Runner = new Runner(
    {
      play: (puzzle) => void openPlay(this.#runner, puzzle, () => this.#share(puzzle)),
      reveal: ({ line, column }) => this.#editor.reveal(line, column),
    },
    this.#disk,
  );
  readonly #editor: ScriptEditor = new ScriptEditor({
    onChange: (text) => this.#desk.noteEdit(text),
  });
  readonly #desk: Desk = new Desk({
    editor: this.#editor,
    disk: this.#disk,
    run: () => this.#runner.run(this.#editor.text, this.#plain.checked),
    clear: () => this.#runner.clear(),
    firstScript: welcome,
  });
  readonly #manual = new ManualPane((title, script) => this.#desk.visit({ title, script }));
  readonly #plain = html("input", { type: "checkbox" });

  /** It ends with the first result. */
  start(): Promise<void> {
    const panes = html("main", {}, this.#scriptPane(), this.#outputPane(), this.#manual.element);
    document.body.append(html("div", { class: "workbench" }, this.#bar(), panes));

    addEventListener("keydown", (event) => this.#onKey(event), { capture: true });
    acceptDrops(this.#disk, this.#desk);
    return this.#desk.start();
  }

  #run(): Promise<boolean> {
    return this.#desk.run();
  }

  #share(chosen?: Puzzle): void {
    const run = (): Promise<boolean> => this.#run();
    openShare({ script: this.#editor.text, runner: this.#runner, run, chosen });
  }

  #onKey(event: KeyboardEvent): void {
    const isRun = event.key === "Enter" && (event.ctrlKey || event.metaKey);
    if (isRun && !document.querySelector("dialog[open]")) {
      event.preventDefault();
      event.stopPropagation();
      void this.#run();
    }
  }

  #bar(): HTMLElement {
    const tool = (label: string, name: IconName, action: () => void): HTMLButtonElement =>
      button({ class: "quiet" }, action, icon(name), html("span", { class: "label" }, label));

    return html(
      "header",
      {},
      html("h1", {}, html("img", { src: logo, alt: "" }), "puz"),
      html("p", {}, "Declare a puzzle. Solve it, play it, share it."),
      html(
        "nav",
        { "aria-label": "Tools" },
        this.#manual.toggle,
        tool("Files", "file", () => openFiles(this.#disk, this.#desk)),
        tool("Share", "share", () => this.#share()),
        themeButton(),
      ),
    );
  }

  #scriptPane(): HTMLElement {
    const keys = html(
      "kbd",
      { "aria-hidden": "true" },
      /Mac/.test(navigator.userAgent) ? "⌘↵" : "Ctrl ↵",
    );
    const attributes = { class: "primary", "aria-keyshortcuts": "Control+Enter Meta+Enter" };
    const run = button(attributes, () => this.#run(), icon("run"), "Run", keys);
    const stop = button(
      { "aria-disabled": "true" },
      () => this.#runner.stop(),
      icon("stop"),
      "Stop",
    );
    this.#runner.addEventListener("change", () => {
      stop.ariaDisabled = String(!this.#runner.isBusy);
    });

    const head = html("div", { class: "pane-head" }, html("h2", {}, "Script"), run, stop);
    const body = html("div", { class: "pane-body" }, this.#editor.element);
    const pane = { class: "pane script-pane", "aria-label": "Script" };
    return html("section", pane, head, this.#desk.notices.element, body);
  }

  #outputPane(): HTMLElement {
    const runner = this.#runner;
    const title = "Draw pictures and tables in characters, as the puz command does";
    const plain = html("label", { title }, this.#plain, "Text only");
    this.#plain.addEventListener("change", () => void this.#run());

    const log = { class: "pane-body", tabindex: 0, role: "log", "aria-label": "Results" };
    const body = html("div", log, runner.element);
    const follow = followOutput(body, runner);
    const repl = new ReplLine({
      variables: () => runner.variables,
      onEnter: (code) => {
        follow();
        void runner.enter(code);
      },
    });

    const head = html(
      "div",
      { class: "pane-head" },
      html("h2", {}, "Output"),
      runner.status.element,
      plain,
    );
    const pane = { class: "pane output-pane", "aria-label": "Output" };
    return html("section", pane, head, body, repl.element);
  }
}
