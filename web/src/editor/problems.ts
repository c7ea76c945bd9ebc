// Errors as one types: underlined, marked in the margin, and spelt out below the code.

import { type Diagnostic, forEachDiagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import type { EditorState, Extension } from "@codemirror/state";
import { type EditorView, ViewPlugin, keymap } from "@codemirror/view";
import type { Problem } from "../../generated/puz.js";
import { button, html } from "../dom.ts";
import { icon } from "../icons.ts";
import { Inquiry, MOST_CHARACTERS, ask } from "./analyst.ts";

/** The milliseconds without a keystroke after which the code is checked. */
const PAUSE = 500;

const TOO_LONG =
  `Beyond ${MOST_CHARACTERS.toLocaleString("en")} characters a script gets no colours, ` +
  "suggestions or checks. It still runs.";
const CRASHED = "This script could not be checked. It may be nested too deeply for the browser.";

export class Problems {
  /** Spells out the error at the cursor, for those who cannot point at it. */
  readonly element = html("div", { class: "problems", "aria-live": "polite" });
  readonly extension: Extension = [
    lintGutter(),
    keymap.of([{ key: "F8", run: goToNext }]),
    ViewPlugin.define((view) => {
      this.element.replaceChildren();
      this.#checkSoon(view);
      return {
        update: ({ docChanged, selectionSet }) => {
          if (docChanged) this.#checkSoon(view);
          else if (selectionSet && this.#timer === undefined) this.#spellOut(view);
        },
      };
    }),
  ];

  readonly #inquiry = new Inquiry();
  #timer: number | undefined;
  /** Why the code has not been checked. */
  #excuse: string | undefined;

  #checkSoon(view: EditorView): void {
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => void this.#check(view), PAUSE);
  }

  async #check(view: EditorView): Promise<void> {
    const { doc } = view.state;
    const problems = await this.#inquiry.about(doc, (code) => ask("problems", code));
    if (view.state.doc !== doc) return;

    this.#timer = undefined;
    this.#excuse = problems ? undefined : doc.length > MOST_CHARACTERS ? TOO_LONG : CRASHED;
    view.dispatch(setDiagnostics(view.state, problems?.map(diagnostic) ?? []));
    this.#spellOut(view);
  }

  #spellOut(view: EditorView): void {
    const content = this.#excuse ? html("p", { class: "muted" }, this.#excuse) : notice(view);
    // A screen reader would say the same words again.
    if (this.element.textContent === (content?.textContent ?? "")) return;

    const { bottom } = view.scrollDOM.getBoundingClientRect();
    this.element.replaceChildren(content ?? "");
    uncoverCursor(view, bottom);
  }
}

/** For an editor that has just lost some height. `bottom` is where it ended before. */
function uncoverCursor(view: EditorView, bottom: number): void {
  view.requestMeasure({
    read: () => view.coordsAtPos(view.state.selection.main.head),
    write(cursor) {
      if (!view.hasFocus || !cursor || cursor.top > bottom) return;
      const lost = bottom - view.scrollDOM.getBoundingClientRect().bottom;
      if (cursor.bottom > bottom - lost) view.scrollDOM.scrollTop += lost;
    },
  });
}

function diagnostic({ from, to, message, hint }: Problem): Diagnostic {
  const text = hint ? `${message}\nhint: ${hint}` : message;
  return {
    from,
    to,
    severity: "error",
    message: text,
    renderMessage: () => html("span", {}, ...withCode(text)),
  };
}

/** Messages have their code between backticks. */
function withCode(text: string): (Node | string)[] {
  return text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? html("code", {}, part) : part));
}

/** In order, and where they are now. */
function diagnostics(state: EditorState): Diagnostic[] {
  const all: Diagnostic[] = [];
  forEachDiagnostic(state, (found, from, to) => all.push({ ...found, from, to }));
  return all.sort((a, b) => a.from - b.from);
}

function notice(view: EditorView): HTMLElement | undefined {
  const { doc, selection } = view.state;
  const { head } = selection.main;
  const line = doc.lineAt(head);
  const all = diagnostics(view.state);
  const shown =
    all.findLast(({ from, to }) => from <= head && head <= to) ??
    all.find(({ from, to }) => from <= line.to && line.from <= to) ??
    all[0];
  if (!shown) return undefined;

  const place = html("strong", {}, `Line ${doc.lineAt(shown.from).number}: `);
  const label = all.length > 1 ? `Next of ${all.length}` : "Show";
  const next = button({ class: "small", "aria-keyshortcuts": "F8" }, () => goToNext(view), label);
  // Without this the editor would lose the focus, and on a phone its size, before the click ends.
  next.addEventListener("mousedown", (event) => event.preventDefault());
  const words = html("p", {}, place, ...withCode(shown.message));
  return html("div", { class: "notice error" }, icon("warning"), words, next);
}

function goToNext(view: EditorView): boolean {
  const all = diagnostics(view.state);
  const next = all.find(({ from }) => from > view.state.selection.main.head) ?? all[0];
  if (!next) return false;
  view.dispatch({ selection: { anchor: next.from }, scrollIntoView: true });
  view.focus();
  return true;
}
