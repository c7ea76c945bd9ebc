// The line below the output, whose entries share the script's variables.

import { insertNewlineAndIndent } from "@codemirror/commands";
import { IndentContext, getIndentation, indentString } from "@codemirror/language";
import { EditorView, type ViewUpdate, keymap, placeholder } from "@codemirror/view";
import { button, html } from "../dom.ts";
import { icon } from "../icons.ts";
import { MOST_CHARACTERS, type Variables, ask } from "./analyst.ts";
import { CodeField } from "./code-field.ts";
import { completion } from "./completion.ts";
import { EntryHistory } from "./entry-history.ts";

export interface ReplOptions {
  variables: Variables;
  onEnter: (code: string) => void;
}

/** A press of Enter that waits for the core's word. What is typed meanwhile comes after `end`. */
interface Press {
  cursor: number;
  end: number;
}

export class ReplLine {
  readonly element = html("div", { class: "repl-line" });
  readonly #view: EditorView;
  readonly #history = new EntryHistory();
  readonly #presses: Press[] = [];

  constructor(private readonly options: ReplOptions) {
    const { variables } = options;
    const field = new CodeField({
      label: "REPL",
      variables,
      extensions: [
        completion(variables, false),
        placeholder("Try a line of code here"),
        keymap.of([
          { key: "Enter", run: () => this.#pressEnter(), shift: insertNewlineAndIndent },
          { key: "ArrowUp", run: () => this.#recall(-1) },
          { key: "ArrowDown", run: () => this.#recall(1) },
        ]),
        EditorView.contentAttributes.of({ enterkeyhint: "send" }),
        EditorView.updateListener.of((update) => this.#movePresses(update)),
      ],
    });
    this.#view = field.view;

    const send = (): void => {
      this.#send(this.#view.state.doc.length);
      this.#view.focus();
    };
    this.element.append(
      html("span", { class: "prompt", "aria-hidden": "true" }, "›"),
      field.element,
      button({ class: "quiet", "aria-label": "Send", title: "Send (Enter)" }, send, icon("enter")),
    );
  }

  #pressEnter(): true {
    const { selection, doc } = this.#view.state;
    this.#presses.push({ cursor: selection.main.head, end: doc.length });
    if (this.#presses.length === 1) void this.#settlePresses();
    return true;
  }

  async #settlePresses(): Promise<void> {
    for (let press = this.#presses[0]; press; press = this.#presses[0]) {
      const code = this.#view.state.sliceDoc(0, press.end);
      const isUnfinished = code.length <= MOST_CHARACTERS && (await ask("isUnfinished", code));
      this.#presses.shift();
      if (isUnfinished) this.#breakLine(press.cursor);
      else this.#send(press.end);
    }
  }

  #movePresses({ changes }: ViewUpdate): void {
    for (const press of this.#presses) {
      press.cursor = changes.mapPos(press.cursor);
      press.end = changes.mapPos(press.end);
    }
  }

  #breakLine(from: number): void {
    const { state } = this.#view;
    const columns = getIndentation(new IndentContext(state, { simulateBreak: from }), from) ?? 0;
    const changes = state.changes({ from, insert: `\n${indentString(state, columns)}` });
    const selection = state.selection.map(changes, 1);
    this.#view.dispatch({ changes, selection, scrollIntoView: true });
  }

  #send(end: number): void {
    const code = this.#view.state.sliceDoc(0, end).trim();
    this.#view.dispatch({ changes: { from: 0, to: end } });
    if (code) {
      this.#history.add(code);
      this.options.onEnter(code);
    }
  }

  /** Inside an entry of several lines, the arrow keys move the cursor. */
  #recall(direction: -1 | 1): boolean {
    const { doc, selection } = this.#view.state;
    const isAtEdge = doc.lineAt(selection.main.head).number === (direction < 0 ? 1 : doc.lines);
    const entry = isAtEdge ? this.#history.step(direction, doc.toString()) : undefined;
    if (entry === undefined) return false;

    this.#view.dispatch({
      changes: { from: 0, to: doc.length, insert: entry },
      selection: { anchor: entry.length },
      scrollIntoView: true,
    });
    return true;
  }
}
