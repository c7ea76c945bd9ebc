// What a pupil copies at the end, to give to the teacher.

import type { Work } from "../../generated/puz.js";
import { button, html, shortened } from "../dom.ts";
import { icon } from "../icons.ts";

/** A field takes seconds to lay out a longer text. The copy is always whole. */
const LONGEST_SHOWN = 100_000;

const NO_OPENING =
  "The computer began, so there is no answer to be marked, only this record. " +
  "An answer is the first move of a game that you begin.";

export function handIn({ answer, record }: Work, isGame: boolean): HTMLElement[] {
  const parts: HTMLElement[] = [];
  if (answer !== undefined) {
    parts.push(copyable(isGame ? "Your answer: the first move" : "Your answer", answer));
  }
  if (isGame && answer === undefined && record.length > 0) {
    parts.push(html("p", { class: "muted" }, NO_OPENING));
  }
  if (isGame || answer === undefined) parts.push(copyable("All moves", record.join(", ")));
  return parts;
}

function copyable(title: string, text: string): HTMLElement {
  const shown = new Text(shortened(text, LONGEST_SHOWN));
  const field = html("textarea", { readonly: true, rows: text.length > 30 ? 3 : 1 }, shown);
  const result = html("span", { class: "muted", "aria-live": "polite" });
  const copy = async (): Promise<void> => {
    field.select();
    // A page that is not served securely has no clipboard, and any page may be denied it.
    try {
      await navigator.clipboard.writeText(text);
      result.textContent = "Copied";
    } catch {
      field.value = text;
      field.select();
      result.textContent = "It is selected: copy it with Ctrl+C, or from the menu.";
    }
  };
  return html(
    "div",
    { class: "play-copy" },
    html("label", {}, html("span", {}, title), field),
    html("p", {}, button({ class: "primary" }, copy, icon("copy"), "Copy"), result),
  );
}
