// Help for the word under the pointer, or on F1 for the word at the cursor.

import { type Extension, StateEffect, StateField } from "@codemirror/state";
import { EditorView, type Tooltip, hoverTooltip, keymap, showTooltip } from "@codemirror/view";
import type { Help } from "../../generated/puz.js";
import { html } from "../dom.ts";
import { Inquiry, type Variables, ask } from "./analyst.ts";

/** `text` is Markdown. Either may be empty. */
export async function helpCard(signature: string, text: string): Promise<HTMLElement> {
  const { lex, render } = await import("../markdown.ts");
  const head = signature && html("pre", { class: "signature" }, signature);
  return html("div", { class: "help" }, head, ...render(lex(text)));
}

const pin = StateEffect.define<Tooltip | null>();

/** Help that was asked for by key. It stays until the cursor moves. */
const pinned = StateField.define<Tooltip | null>({
  create: () => null,
  update(old, { effects, docChanged, selection }) {
    const effect = effects.find((it) => it.is(pin));
    if (effect) return effect.value;
    return docChanged || selection ? null : old;
  },
  provide: (field) => showTooltip.from(field),
});

function unpin(view: EditorView): boolean {
  if (!view.state.field(pinned)) return false;
  view.dispatch({ effects: pin.of(null) });
  return true;
}

export function hoverHelp(variables: Variables): Extension {
  const inquiry = new Inquiry();

  async function find(view: EditorView, pos: number): Promise<(Tooltip & Help) | null> {
    const { doc } = view.state;
    const help = await inquiry.about(doc, (code) => ask("hover", code, pos, variables()));
    if (!help) return null;

    const card = await helpCard(help.signature, help.text);
    const dom = html("div", { role: "tooltip" }, card);
    // Scrolling it must not take the focus, which would close it.
    dom.addEventListener("mousedown", (event) => event.preventDefault());
    const tooltip = { ...help, pos: help.from, end: help.to, create: () => ({ dom }) };
    return view.state.doc === doc ? tooltip : null;
  }

  async function showAtCursor(view: EditorView): Promise<void> {
    const help = await find(view, view.state.selection.main.head);
    const words = help ? `${help.signature}. ${help.text}` : "There is no help for this place.";
    view.dispatch({ effects: [pin.of(help), EditorView.announce.of(words)] });
  }

  const open = (view: EditorView): boolean => {
    void showAtCursor(view);
    return true;
  };

  return [
    pinned,
    hoverTooltip(find, { hideOnChange: true }),
    keymap.of([
      { key: "F1", run: open },
      { key: "Mod-i", run: open },
      { key: "Escape", run: unpin },
    ]),
    EditorView.focusChangeEffect.of((_, hasFocus) => (hasFocus ? null : pin.of(null))),
  ];
}
