import { html } from "../dom.ts";

export interface ReplOptions {
  /** The session's names, for completion. */
  variables: () => string[];
  onEnter: (code: string) => void;
}

export class ReplLine {
  readonly element = html("input", { type: "text", "aria-label": "REPL" });

  constructor({ onEnter }: ReplOptions) {
    this.element.addEventListener("keydown", ({ key }) => {
      if (key === "Enter") {
        onEnter(this.element.value);
        this.element.value = "";
      }
    });
  }
}
