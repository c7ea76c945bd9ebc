// The list of what could be typed next.

import {
  type Completion,
  type CompletionContext,
  type CompletionResult,
  acceptCompletion,
  autocompletion,
  closeCompletion,
  completionKeymap,
  currentCompletions,
  moveCompletionSelection,
  selectedCompletion,
} from "@codemirror/autocomplete";
import { type Extension, Prec } from "@codemirror/state";
import { type Command, keymap } from "@codemirror/view";
import type { Suggestion } from "../../generated/puz.js";
import { Inquiry, type Variables, ask } from "./analyst.ts";
import { helpCard } from "./help.ts";

const WORD = /^[\p{ID_Continue}-]*$/u;

/** Without `selectOnOpen`, Enter takes only a suggestion that was chosen with the arrow keys. */
export function completion(variables: Variables, selectOnOpen: boolean): Extension {
  const inquiry = new Inquiry();

  async function suggest(context: CompletionContext): Promise<CompletionResult | null> {
    const { state, pos, explicit } = context;
    const found = await inquiry.about(state.doc, (code) => ask("complete", code, pos, variables()));
    if (!found) return null;

    const { from, suggestions } = found;
    const isUnprompted = from === pos && !explicit && suggestions[0]?.kind !== "choice";
    return isUnprompted ? null : narrowed(from, suggestions, state.sliceDoc(from, pos));
  }

  return [
    autocompletion({ override: [suggest], selectOnOpen, defaultKeymap: false, icons: false }),
    Prec.highest(
      keymap.of([
        { key: "Tab", run: acceptAny },
        { key: "Enter", run: acceptUnlessTyped },
        ...completionKeymap.filter(({ key }) => key !== "Enter"),
      ]),
    ),
  ];
}

/** Keeps the core's order, but for a word that has been typed in full, and narrows as one types. */
function narrowed(from: number, suggestions: Suggestion[], typed: string): CompletionResult | null {
  const fitting = suggestions.filter(({ name }) => name.startsWith(typed));
  if (fitting.length === 0) return null;

  const isTyped = ({ text }: Suggestion): number => Number(text === typed);
  return {
    from,
    options: fitting.toSorted((a, b) => isTyped(b) - isTyped(a)).map(option),
    filter: false,
    getMatch: () => [0, typed.length],
    update(_, start, end, { state }) {
      const now = state.sliceDoc(start, end);
      return now.startsWith(typed) && WORD.test(now) ? narrowed(start, fitting, now) : null;
    },
  };
}

function option({ kind, name, text, signature, summary }: Suggestion): Completion {
  const info = signature || summary ? () => helpCard(signature, summary) : undefined;
  return { label: name, apply: text, detail: kind, info };
}

/** With no list open, Tab moves the focus on. */
const acceptAny: Command = (view) => {
  if (currentCompletions(view.state).length === 0) return false;
  if (!selectedCompletion(view.state)) moveCompletionSelection(true)(view);
  acceptCompletion(view);
  return true;
};

/** After a word that is complete, Enter does what it always does. */
const acceptUnlessTyped: Command = (view) => {
  const text = selectedCompletion(view.state)?.apply;
  const { head } = view.state.selection.main;
  const isNew =
    typeof text === "string" && view.state.sliceDoc(Math.max(0, head - text.length), head) !== text;
  if (isNew && acceptCompletion(view)) return true;
  closeCompletion(view);
  return false;
};
