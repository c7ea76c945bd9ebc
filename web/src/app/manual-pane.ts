// The place of the manual, which is loaded when it is first opened.

import { button, html } from "../dom.ts";
import { icon } from "../icons.ts";
import type { Manual } from "../manual/manual.ts";

/** As in workbench.css. */
const coversEditor = matchMedia("(width < 75rem)");

export class ManualPane {
  readonly element = html("aside", {
    class: "pane manual-pane",
    "aria-label": "Learn",
    tabindex: -1,
    hidden: true,
  });
  readonly toggle = button(
    { class: "quiet", "aria-expanded": "false" },
    () => (this.element.hidden ? this.#open() : this.#close()),
    icon("book"),
    html("span", {}, "Learn"),
  );
  #manual: Manual | undefined;

  constructor(private readonly openInEditor: (title: string, script: string) => void) {}

  async #open(): Promise<void> {
    this.element.hidden = false;
    this.toggle.ariaExpanded = "true";
    this.element.focus();
    if (this.#manual) return;

    const loaded = await import("../manual/manual.ts").catch(() => undefined);
    if (!loaded) {
      const words = "The manual could not be loaded. Check the connection, and reload the page.";
      const attributes = { class: "notice error", role: "alert" };
      this.element.replaceChildren(html("div", attributes, icon("warning"), html("p", {}, words)));
      return;
    }

    this.#manual ??= new loaded.Manual({
      close: () => this.#close(),
      openInEditor: (title, script) => {
        if (coversEditor.matches) this.#close();
        this.openInEditor(title, script);
      },
    });
    this.element.replaceChildren(this.#manual.element);
  }

  #close(): void {
    this.#manual?.stop();
    this.element.hidden = true;
    this.toggle.ariaExpanded = "false";
    this.toggle.focus();
  }
}
