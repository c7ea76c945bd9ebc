import type { Puzzle } from "../../generated/puz.js";
import type { CoreClient } from "../core/client.ts";
import { openDialog } from "../dialog.ts";
import { button } from "../dom.ts";
import { icon } from "../icons.ts";
import { PlayPanel } from "./panel.ts";

/** With `onShare`, the dialog has a button that makes a link for pupils. */
export function openPlay(core: CoreClient, puzzle: Puzzle, onShare?: () => void): void {
  const panel = new PlayPanel(core, puzzle, { isForPupil: false });
  const dialog = openDialog("Play", panel.element);
  dialog.classList.add("play-dialog");
  dialog.addEventListener("close", () => panel.close());
  if (onShare) {
    const share = button({ class: "quiet" }, onShare, icon("share"), "Link for pupils");
    dialog.querySelector("h2")?.after(share);
  }
}
