// The editor of the script.

import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { search, searchKeymap } from "@codemirror/search";
import {
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { html } from "../dom.ts";
import { CodeField } from "./code-field.ts";
import { completion } from "./completion.ts";
import { Problems } from "./problems.ts";

/** Each run of a script starts a new session. */
const noVariables = (): string[] => [];

export class ScriptEditor {
  readonly element = html("div", { class: "script-editor" });
  readonly #field: CodeField;

  /** `onChange` hears of the person's edits, and not of a new `text`. */
  constructor({ onChange }: { onChange: (text: string) => void }) {
    const problems = new Problems();
    this.#field = new CodeField({
      label: "Code",
      variables: noVariables,
      extensions: [
        problems.extension,
        lineNumbers(),
        highlightActiveLine(),
        highlightActiveLineGutter(),
        closeBrackets(),
        completion(noVariables, true),
        search({ top: true }),
        keymap.of([...closeBracketsKeymap, ...searchKeymap]),
        EditorView.updateListener.of(({ docChanged }) => {
          if (docChanged) onChange(this.text);
        }),
      ],
    });
    this.element.append(this.#field.element, problems.element);
  }

  get text(): string {
    return this.#field.view.state.doc.toString();
  }

  /** Replaces the text, and forgets the history of the old one. */
  set text(text: string) {
    this.#field.reset(text);
  }

  /** Puts the cursor at a place. Both count from 1, and the column counts code points. */
  reveal(line: number, column: number): void {
    const { view } = this.#field;
    const { from, text } = view.state.doc.line(Math.min(line, view.state.doc.lines));
    const lead = Array.from(text.slice(0, 2 * column)).slice(0, column - 1);
    const anchor = from + lead.join("").length;

    view.dispatch({
      selection: { anchor },
      effects: EditorView.scrollIntoView(anchor, { y: "center" }),
    });
    view.focus();
  }
}
