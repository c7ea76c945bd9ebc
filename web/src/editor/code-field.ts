// What the script's editor and the REPL line have in common.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { EditorState, type Extension, Prec, type Transaction } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, tooltips } from "@codemirror/view";
import { html } from "../dom.ts";
import type { Variables } from "./analyst.ts";
import colours from "./colours.css?inline";
import "./editor.css";
import { hoverHelp } from "./help.ts";
import { highlighting } from "./highlighting.ts";
import { layout } from "./layout.ts";
import theme from "./theme.css?inline";

const styles = new CSSStyleSheet();
styles.replaceSync(colours + theme);

export interface FieldOptions {
  /** For screen readers. */
  label: string;
  variables: Variables;
  extensions: Extension;
}

/**
 * CodeMirror in a shadow root. Anywhere else it would add a `<style>` element, which the content
 * security policy forbids.
 */
export class CodeField {
  readonly element = html("div", { class: "code-field" });
  readonly view: EditorView;
  readonly #extensions: Extension;

  constructor({ label, variables, extensions }: FieldOptions) {
    const root = this.element.attachShadow({ mode: "open" });
    const overlay = html("div", { class: "overlay" });
    const frame = html("div", { id: "frame" }, overlay);
    root.adoptedStyleSheets = [styles];
    root.append(frame);

    this.#extensions = [
      extensions,
      layout,
      history(),
      bracketMatching(),
      highlightSpecialChars(),
      highlighting(variables),
      hoverHelp(variables),
      tooltips({ parent: overlay }),
      Prec.low(keymap.of([...defaultKeymap, ...historyKeymap])),
      EditorView.lineWrapping,
      // CodeMirror itself turns off spelling, autocorrection and capitals, and so smart quotes.
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
      EditorView.domEventHandlers({
        beforeinput: typeOverSelection,
        // Files are for the page.
        drop: (event) => Boolean(event.dataTransfer?.files.length),
      }),
    ];
    this.view = new EditorView({ root, extensions: this.#extensions });
    frame.prepend(this.view.dom);
  }

  /** Starts afresh with this text, and with nothing to undo. */
  reset(doc: string): void {
    this.view.setState(EditorState.create({ doc, extensions: this.#extensions }));
    this.view.scrollDOM.scrollTo(0, 0);
  }
}

/** Left to itself, Chromium would keep the old text's colour in a style that the policy forbids. */
function typeOverSelection({ inputType, data, cancelable }: InputEvent, view: EditorView): boolean {
  const { state } = view;
  const { from, to, empty } = state.selection.main;
  if (inputType !== "insertText" || !data || !cancelable || empty) return false;

  const typed = (): Transaction =>
    state.update(state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
  const handlers = state.facet(EditorView.inputHandler);
  if (!handlers.some((handle) => handle(view, from, to, data, typed))) view.dispatch(typed());
  return true;
}
