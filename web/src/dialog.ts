import { button, html } from "./dom.ts";
import { icon } from "./icons.ts";

/** Opens a modal dialog, which leaves the page when it is closed. */
export function openDialog(title: string, ...content: Node[]): HTMLDialogElement {
  const close = button({ class: "quiet", "aria-label": "Close" }, () => dialog.close());
  close.append(icon("close"));
  const head = html("header", {}, html("h2", {}, title), close);
  const dialog = html("dialog", { "aria-label": title }, head, ...content);

  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
