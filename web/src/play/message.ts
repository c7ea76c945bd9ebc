// The last thing that the play had to say, which screen readers also speak.

import type { Best, PlayState } from "../../generated/puz.js";
import type { CoreError } from "../core/client.ts";
import { html } from "../dom.ts";
import { type IconName, icon } from "../icons.ts";
import { endingWords, isSuccess, sentence } from "./words.ts";

const TONES = {
  news: { style: "plain", icon: undefined },
  hint: { style: "warning", icon: "hint" },
  refusal: { style: "error", icon: "warning" },
  success: { style: "success ending", icon: "check" },
  defeat: { style: "warning ending", icon: "flag" },
} satisfies Record<string, { style: string; icon: IconName | undefined }>;

type Tone = keyof typeof TONES;

export class Message {
  readonly element = html("div", { class: "play-message", role: "status", tabindex: -1 });

  /** The first line stands out in an ending. `report` is code, in its own layout. */
  show(tone: Tone, lines: string[], report?: string): void {
    const { style, icon: name } = TONES[tone];
    const paragraphs = lines.map((line) => html("p", {}, line));
    const text = html("div", {}, ...paragraphs, report && html("pre", { tabindex: 0 }, report));
    this.element.replaceChildren(
      html("div", { class: `notice ${style}` }, name && icon(name), text),
    );
  }

  /** `best` is missing while it is searched for. */
  showEnding(state: PlayState, best: Best | undefined): void {
    this.show(isSuccess(state) ? "success" : "defeat", endingWords(state, best));
  }

  /** An illegal move has no place in the code, unlike an error in the puzzle's own functions. */
  showFailure({ failure, endedSession }: CoreError, isForPupil: boolean): void {
    const isStop = failure.kind === "interrupted";
    const cause = isStop ? "Stopped." : sentence(failure.message);
    if (endedSession) {
      const remedy = isForPupil ? "Reload the page" : "Run the script";
      this.show("refusal", [cause, `That has ended the play. ${remedy} to play again.`]);
    } else if (failure.place && !isStop) {
      const blame = "The puzzle itself has an error.";
      if (isForPupil) this.show("refusal", [blame, cause]);
      else this.show("refusal", [blame], failure.report);
    } else {
      this.show(isStop ? "news" : "refusal", [cause]);
    }
  }

  clearRefusal(): void {
    if (this.element.querySelector(`.${TONES.refusal.style}`)) this.clear();
  }

  clear(): void {
    this.element.replaceChildren();
  }
}
