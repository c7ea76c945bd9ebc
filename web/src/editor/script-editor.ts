import { html } from "../dom.ts";

export class ScriptEditor {
  readonly element = html("textarea", { "aria-label": "Code", rows: 20, cols: 60 });

  /** `onChange` hears of the person's edits, and not of a new `text`. */
  constructor({ onChange }: { onChange: (text: string) => void }) {
    this.element.addEventListener("input", () => onChange(this.text));
  }

  get text(): string {
    return this.element.value;
  }

  /** Replaces the text, and forgets the history of the old one. */
  set text(text: string) {
    this.element.value = text;
  }

  /** Puts the cursor at a place. Both count from 1. */
  reveal(line: number, column: number): void {
    const start = this.text.split("\n", line - 1).join("\n").length + column;
    this.element.focus();
    this.element.setSelectionRange(start, start);
  }
}
