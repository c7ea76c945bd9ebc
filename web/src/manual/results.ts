// The list of what a search has found.

import { counted, html } from "../dom.ts";
import { link } from "./link.ts";
import type { Section } from "./pages.ts";
import type { Match } from "./search.ts";

const MOST_SHOWN = 40;

export function tally(matches: Match[]): string {
  if (matches.length === 0) return "Nothing was found. Try fewer or shorter words.";
  const all = counted(matches.length, "result");
  return matches.length > MOST_SHOWN ? `The first ${MOST_SHOWN} of ${all}` : all;
}

export function resultList(matches: Match[], open: (section: Section) => void): HTMLElement {
  const items = matches.slice(0, MOST_SHOWN).map(({ section, snippet }) => {
    const { page, title, depth, isBuiltin } = section;
    const source = page.file.endsWith(".puz") ? "Example" : depth > 1 ? page.title : "Guide";
    const words = snippet.map((part, index) => (index % 2 ? html("mark", {}, part) : part));
    const content = [
      html(
        "strong",
        {},
        isBuiltin ? html("code", {}, title) : title,
        " ",
        html("small", {}, source),
      ),
      " ",
      ...words,
    ];
    return html(
      "li",
      {},
      link(() => open(section), ...content),
    );
  });
  return html("ul", { class: "cards", "aria-label": "Search results" }, ...items);
}
