import { html, shortened } from "../dom.ts";
import { type IconName, icon } from "../icons.ts";
import "./notice.css";

const ICONS = {
  plain: "file",
  success: "check",
  warning: "warning",
  error: "warning",
} satisfies Record<string, IconName>;

export type Tone = keyof typeof ICONS;

/** A message, with buttons that act on it. */
export function notice(tone: Tone, message: string | Node, ...actions: Node[]): HTMLElement {
  const role = (tone === "warning" || tone === "error") && "alert";
  const buttons = actions.length > 0 && html("div", { class: "actions" }, ...actions);
  const body = html("div", {}, html("div", { class: "message" }, message), buttons);
  return html("div", { class: `notice slim ${tone}`, role }, icon(ICONS[tone]), body);
}

/** As in "a.csv, b.csv, c.csv and 9 more". */
export function someNames(names: string[]): string {
  const first = names.slice(0, 3).map((name) => shortened(name, 40));
  const rest = names.length - first.length;
  return first.join(", ") + (rest > 0 ? ` and ${rest.toLocaleString("en")} more` : "");
}
