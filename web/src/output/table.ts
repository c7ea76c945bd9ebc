import type { Shown, TableCell } from "../../generated/puz.js";
import { html } from "../dom.ts";

/** A cell shows no more characters than this. */
const LONGEST = 2000;

export function table({ header, rows, caveat }: Extract<Shown, { type: "table" }>): HTMLElement {
  const numeric = new Set(rows.flatMap((row) => row.flatMap((it, at) => (it.isNumber ? at : []))));
  const line = (tag: "th" | "td", cells: TableCell[]): HTMLElement => {
    const cell = ({ text }: TableCell, at: number): HTMLElement => {
      const shown = text.length > LONGEST ? `${text.slice(0, LONGEST)}…` : text;
      return html(tag, { class: numeric.has(at) && "number", scope: tag === "th" && "col" }, shown);
    };
    return html("tr", {}, ...cells.map(cell));
  };

  const element = html(
    "table",
    {},
    caveat && html("caption", {}, `(${caveat})`),
    header && html("thead", {}, line("th", header)),
    html("tbody", {}, ...rows.map((row) => line("td", row))),
  );
  return html(
    "div",
    { class: "table", tabindex: 0, role: "group", "aria-label": "Table" },
    element,
  );
}
