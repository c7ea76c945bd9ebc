import type { Shown, TableCell } from "../../generated/puz.js";
import { html } from "../dom.ts";

export function table({ header, rows, caveat }: Extract<Shown, { type: "table" }>): HTMLElement {
  const numeric = new Set(rows.flatMap((row) => row.flatMap((it, at) => (it.isNumber ? at : []))));
  const line = (tag: "th" | "td", cells: TableCell[]): HTMLElement => {
    const cell = ({ text }: TableCell, at: number): HTMLElement =>
      html(tag, { class: numeric.has(at) && "number", scope: tag === "th" && "col" }, text);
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
