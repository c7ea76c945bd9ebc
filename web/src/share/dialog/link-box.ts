// A link, ready to be copied.

import { button, counted, html } from "../../dom.ts";
import { icon } from "../../icons.ts";
import { type Assignment, type SharedScript, linkTo } from "../link/contents.ts";
import { LinkError } from "../link/fragment.ts";
import { notice } from "../notice.ts";

/** In characters. Some mail and chat programs cut a longer link. */
const LONG = 2000;

/** A field takes seconds to lay out a longer text. */
const LONGEST_SHOWN = 100_000;

export class LinkBox {
  readonly element = html("div", { class: "link-box" });
  readonly #field: HTMLInputElement;
  readonly #copy: HTMLButtonElement;
  readonly #open = html("a", { target: "_blank", rel: "noopener" }, "Try it");
  readonly #copied = html("span", { role: "status", class: "copied" });
  readonly #problem = html("div");
  #link: Promise<string | undefined> = Promise.resolve(undefined);

  constructor(label: string) {
    this.#field = html("input", { type: "text", readonly: true, "aria-label": label });
    this.#field.addEventListener("focus", () => this.#field.select());
    const attributes = { class: "primary", "aria-label": `Copy ${label.toLowerCase()}` };
    this.#copy = button(attributes, () => this.#copyLink(), icon("copy"), "Copy");
    this.#open.ariaLabel = `Try it: ${label.toLowerCase()}, in a new tab`;

    const line = html("div", { class: "line" }, this.#field, this.#copy, this.#open);
    this.element.append(line, this.#copied, this.#problem);
  }

  /** Without anything to share, the box is empty. */
  show(shared: SharedScript | Assignment | undefined): void {
    this.#field.value = "";
    this.#copied.textContent = "";
    this.#open.removeAttribute("href");
    this.#copy.ariaDisabled = String(!shared);

    const made = shared ? linkTo(shared) : Promise.resolve(undefined);
    const link: Promise<string | undefined> = made.then(
      (address) => {
        if (link === this.#link && address) this.#fill(address);
        return address;
      },
      (error: unknown) => {
        if (!(error instanceof LinkError)) throw error;
        if (link === this.#link) this.#refuse(error);
        return undefined;
      },
    );
    this.#link = link;
  }

  #fill(link: string): void {
    const size = counted(link.length, "character");
    if (link.length <= LONGEST_SHOWN) this.#field.value = link;
    this.#field.placeholder = link.length <= LONGEST_SHOWN ? "" : `A link of ${size}`;
    this.#open.href = link;

    const warning = `This link is very long: ${size}. Mail and chat programs may cut it off.`;
    this.#problem.replaceChildren(link.length > LONG ? notice("warning", warning) : "");
  }

  #refuse(error: LinkError): void {
    this.#field.placeholder = "";
    this.#copy.ariaDisabled = "true";
    this.#problem.replaceChildren(notice("error", error.message));
  }

  async #copyLink(): Promise<void> {
    const link = await this.#link;
    if (link === undefined) return;
    try {
      await navigator.clipboard.writeText(link);
      this.#copied.replaceChildren(icon("check"), "Copied");
    } catch {
      this.#field.value = link;
      this.#field.focus();
      this.#copied.textContent = "This browser does not let the page copy. The link is selected.";
    }
  }
}
