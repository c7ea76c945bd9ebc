// The notices above the editor.

import { button, html, shortened } from "../../dom.ts";
import { icon } from "../../icons.ts";
import { type Tone, notice, someNames } from "../notice.ts";
import "./notices.css";
import type { Visit } from "./visit.ts";

export interface NoticeActions {
  showDraft: () => void;
  adopt: () => void;
  download: () => void;
}

export class Notices {
  readonly #visit = html("div", { class: "visit" });
  readonly #news = html("div", { class: "news" });
  readonly #storage: HTMLElement;
  readonly element = html("div", { class: "desk-notices", "aria-live": "polite", tabindex: -1 });

  constructor(private readonly actions: NoticeActions) {
    this.#storage = notice(
      "warning",
      "Your work is not being saved: this browser's storage is full or switched off.",
      button({ class: "small" }, actions.download, "Download the script"),
    );
    this.#storage.hidden = true;
    this.element.append(this.#storage, this.#visit, this.#news);
  }

  warnOfStorage(isNeeded: boolean): void {
    this.#storage.hidden = !isNeeded;
  }

  /** Says what is shown. The draft needs no notice. */
  describe(visit: Visit | undefined, isEdited: boolean): void {
    this.#empty(this.#visit);
    if (!visit) return;

    const names = [...(visit.files?.keys() ?? [])];
    const files = names.length > 0 && `, with ${someNames(names)}`;
    const title = html("strong", {}, shortened(visit.title));
    this.#visit.append(
      notice(
        "plain",
        html("span", {}, title, files, isEdited && " (edited)"),
        button({ class: "small" }, this.actions.showDraft, "Back to my draft"),
        button({ class: "small" }, this.actions.adopt, "Make this my draft"),
      ),
    );
  }

  /** In place of the last news. */
  tell(tone: Tone, message: string | Node, ...actions: HTMLElement[]): void {
    const dismiss = { class: "quiet small dismiss", "aria-label": "Dismiss" };
    const news = notice(tone, message, ...actions);
    news.append(button(dismiss, () => this.dismiss(), icon("close")));
    this.#news.replaceChildren(news);
  }

  dismiss(): void {
    this.#empty(this.#news);
  }

  /** The keyboard goes on from here if the button that it was on is gone. */
  #empty(place: HTMLElement): void {
    if (place.contains(document.activeElement)) this.element.focus();
    place.replaceChildren();
  }
}
