// The place of the manual, which is loaded when it is first opened.

import { button, html } from "../dom.ts";
import { icon } from "../icons.ts";

export class ManualPane {
  readonly element = html("aside", {
    class: "pane manual-pane",
    "aria-label": "Learn",
    hidden: true,
  });
  readonly toggle = button(
    { class: "quiet", "aria-expanded": "false" },
    () => this.#setOpen(this.toggle.ariaExpanded === "false"),
    icon("book"),
    html("span", {}, "Learn"),
  );

  constructor(private readonly openInEditor: (title: string, script: string) => void) {}

  async #setOpen(isOpen: boolean): Promise<void> {
    this.element.hidden = !isOpen;
    this.toggle.ariaExpanded = String(isOpen);
    if (isOpen && !this.element.hasChildNodes()) {
      const { manual } = await import("../manual/manual.ts");
      this.element.replaceChildren(manual({ openInEditor: this.openInEditor }));
    }
  }
}
