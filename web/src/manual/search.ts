// Finds the sections that have all the words of a query, the best first.

import { plainText } from "../markdown.ts";
import { PAGES, type Section } from "./pages.ts";

const SNIPPET = { before: 40, length: 150 };

export interface Match {
  section: Section;
  /** A piece of its text. The parts with odd indexes are the words that were sought. */
  snippet: string[];
}

interface Entry {
  section: Section;
  text: string;
  folded: { title: string; page: string; text: string };
}

/** Without capitals and accents, and just as long. */
function fold(text: string): string {
  return text.replace(/[À-ž]/g, (letter) => letter.normalize("NFD").charAt(0)).toLowerCase();
}

const ENTRIES = PAGES.filter(({ isIndex }) => !isIndex)
  .flatMap(({ sections }) => sections)
  .map((section): Entry => {
    const text = plainText(section.tokens.slice(1)).replace(/\s+/g, " ").trim();
    const title = fold(section.isBuiltin ? section.anchor : section.title);
    return { section, text, folded: { title, page: fold(section.page.title), text: fold(text) } };
  });

export function search(query: string): Match[] {
  const whole = fold(query.normalize().trim());
  // A query without letters or digits may be an operator.
  const words = whole.match(/[\p{L}\p{N}_]+/gu) ?? [whole];
  return ENTRIES.map((entry) => ({ entry, points: score(entry, words) }))
    .filter(({ points }) => points > 0)
    .sort((a, b) => b.points - a.points)
    .map(({ entry }) => ({ section: entry.section, snippet: snippet(entry, words) }));
}

function score({ section, folded: { title, page, text } }: Entry, words: string[]): number {
  let points = 0;
  for (const word of words) {
    const inTitle = title.split(/[ _-]/).some((part) => part.startsWith(word)) ? 20 : 0;
    const inText = Math.min(5, text.split(word).length - 1);
    const found = inTitle + Number(title.includes(word)) * 3 + Number(page.includes(word)) + inText;
    if (found === 0) return 0;
    points += found;
  }

  const phrase = words.join(" ");
  if (section.isBuiltin && title === words.join("_")) return points + 1000;
  if (title === phrase) return points + 100;
  return points + (words.length > 1 && text.includes(phrase) ? 10 : 0);
}

function snippet({ text, folded }: Entry, words: string[]): string[] {
  const hits = words.map((word) => folded.text.indexOf(word)).filter((index) => index >= 0);
  // What a section is about is told at its start.
  const isNamed = words.every((word) => folded.title.includes(word));
  const hit = isNamed || hits.length === 0 ? 0 : Math.min(...hits);
  const start = hit <= SNIPPET.before ? 0 : text.lastIndexOf(" ", hit - SNIPPET.before) + 1;
  const end = Math.max(start + SNIPPET.length, hit + 1);

  const escaped = words.map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  const pieces = folded.text.slice(start, end).split(new RegExp(`(${escaped.join("|")})`));
  let at = start;
  return pieces.map(({ length }, index) => {
    const piece = text.slice(at, (at += length));
    const lead = index === 0 && start > 0 ? "… " : "";
    return lead + piece + (index === pieces.length - 1 && end < text.length ? "…" : "");
  });
}
