// Colours from the core. Until it answers, the old ones move along with the text.

import { type Extension, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, ViewPlugin } from "@codemirror/view";
import { Inquiry, MOST_CHARACTERS, type Variables, ask } from "./analyst.ts";

const recolour = StateEffect.define<DecorationSet>();

const colours = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(old, { effects, changes, newDoc }) {
    if (newDoc.length > MOST_CHARACTERS) return Decoration.none;
    return effects.find((effect) => effect.is(recolour))?.value ?? old.map(changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});

export function highlighting(variables: Variables): Extension {
  const inquiry = new Inquiry();

  async function refresh(view: EditorView): Promise<void> {
    const { doc } = view.state;
    if (doc.length === 0) return;
    const parts = await inquiry.about(doc, (code) => ask("highlight", code, variables()));
    if (!parts || view.state.doc !== doc) return;

    const marks = parts.map(({ from, to, kind }) => {
      // What is typed at the end of a comment is more of it.
      const mark = Decoration.mark({ class: `code-${kind}`, inclusiveEnd: kind === "comment" });
      return mark.range(from, to);
    });
    view.dispatch({ effects: recolour.of(Decoration.set(marks)) });
  }

  const watcher = ViewPlugin.define((view) => {
    void refresh(view);
    return { update: ({ docChanged }) => void (docChanged && refresh(view)) };
  });
  return [colours, watcher];
}
