// Light or dark: as the system says, until the person chooses.

import { button } from "../dom.ts";
import { icon } from "../icons.ts";
import { recall, remember } from "../storage.ts";

const KEY = "puz.theme";

export function applyTheme(): void {
  const theme = recall(KEY);
  if (theme !== undefined) document.documentElement.dataset.theme = theme;
}

export function themeButton(): HTMLButtonElement {
  const { dataset } = document.documentElement;
  const toggle = (): void => {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    dataset.theme = (dataset.theme ?? system) === "dark" ? "light" : "dark";
    remember(KEY, dataset.theme);
  };
  const label = "Switch between light and dark";
  return button({ class: "quiet", "aria-label": label, title: label }, toggle, icon("theme"));
}
