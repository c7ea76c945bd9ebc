// What one cell of a board shows, and what a screen reader says of it.

import type { CellLayout } from "../../../generated/puz.js";
import { html, shortened } from "../../dom.ts";

export interface CellLook extends CellLayout {
  /** A graph's nodes show their names. */
  isNode: boolean;
  /** Whether the walk has got this far, and no further. */
  isHead: boolean;
  isChosen: boolean;
  isHinted: boolean;
  /** The number that a hint has for it. */
  hinted: number | undefined;
  draft: string;
}

export function paintCell(element: HTMLElement, look: CellLook): void {
  const [name, label] = [shortened(look.name), look.label && shortened(look.label)];
  const { number, isGiven, isLegal, isHead, isChosen, isHinted, draft } = look;
  const text = label ?? (look.isNode ? name : "");
  const digits = draft || String(look.hinted ?? number ?? "");
  const classes = {
    given: isGiven,
    legal: isLegal,
    head: isHead,
    chosen: isChosen,
    hinted: isHinted,
    drafted: draft !== "",
    labelled: text !== "",
    numbered: digits !== "",
  };
  for (const [style, isOn] of Object.entries(classes)) element.classList.toggle(style, isOn);

  element.replaceChildren(...sized("label", text), ...sized("number", digits));
  element.ariaSelected = isChosen ? "true" : null;
  const facts = [
    name,
    label,
    number !== undefined && `${isGiven ? "clue" : "number"} ${String(number)}`,
    isHead && "current",
    isLegal && "legal",
    isHinted && "hint",
  ];
  element.ariaLabel = facts.filter(Boolean).join(", ");
  if (look.isNode) element.title = name;
}

/** The type is sized for the longest word, or for a block of lines if that needs more room. */
function sized(style: string, text: string): HTMLElement[] {
  if (text === "") return [];
  const element = html("span", { class: style }, text);
  const words = text.split(" ").map((word) => word.length);
  const length = Math.max(words.length > 1 ? 2 * Math.sqrt(text.length) : 0, ...words);
  element.style.setProperty("--length", String(length));
  return [element];
}
