// The last thing that the play had to say, which screen readers also speak.

import { html } from "../dom.ts";
import { type IconName, icon } from "../icons.ts";

const TONES = {
  news: { style: "plain", icon: undefined },
  hint: { style: "warning", icon: "hint" },
  refusal: { style: "error", icon: "warning" },
  success: { style: "success ending", icon: "check" },
  defeat: { style: "warning ending", icon: "flag" },
} satisfies Record<string, { style: string; icon: IconName | undefined }>;

export type Tone = keyof typeof TONES;

export class Message {
  readonly element = html("div", { class: "play-message", role: "status" });

  /** The first line stands out in an ending. `report` is code, in its own layout. */
  show(tone: Tone, lines: string[], report?: string): void {
    const { style, icon: name } = TONES[tone];
    const paragraphs = lines.map((line) => html("p", {}, line));
    const text = html("div", {}, ...paragraphs, report && html("pre", { tabindex: 0 }, report));
    this.element.replaceChildren(
      html("div", { class: `notice ${style}` }, name && icon(name), text),
    );
  }

  clear(): void {
    this.element.replaceChildren();
  }
}
