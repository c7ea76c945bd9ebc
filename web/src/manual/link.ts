import { html } from "../dom.ts";

/** It has no address, since that of the page holds a shared script. */
export function link(open: () => void, ...content: (Node | string)[]): HTMLElement {
  const element = html("a", { role: "link", tabindex: 0 }, ...content);
  element.addEventListener("click", open);
  element.addEventListener("keydown", ({ key }) => {
    if (key === "Enter") open();
  });
  return element;
}
