import type { Puzzle } from "../../generated/puz.js";
import { openDialog } from "../dialog.ts";
import { button } from "../dom.ts";
import { icon } from "../icons.ts";
import type { Runner } from "../output/runner.ts";
import { notice } from "../share/notice.ts";
import { PlayPanel } from "./panel.ts";

const RUNNING =
  "The script is still running, and the play begins when it ends. " +
  "If it asks for input, close this and answer first.";
const GONE = "The puzzle has gone with the script's variables. Run the script again to play.";
const LOSS = "Close the play? Its moves will be lost.";

/** With `onShare`, the dialog has a button that makes a link for pupils. */
export async function openPlay(
  runner: Runner,
  puzzle: Puzzle,
  onShare?: () => void,
): Promise<void> {
  if (runner.isBusy && !(await waitForScript(runner))) return;

  const panel = new PlayPanel(runner.core, puzzle, { isForPupil: false });
  const dialog = openDialog("Play", panel.element);
  dialog.classList.add("play-dialog");

  // The browser's Back can start another script behind the dialog.
  const close = (): void => {
    runner.removeEventListener("change", close);
    panel.close();
    dialog.close();
  };
  runner.addEventListener("change", close);
  dialog.addEventListener("close", close);

  // Esc also lets go of a choice, so it is easily pressed once too often. It is taken as a key,
  // since a browser does not let a second `cancel` in a row be refused.
  const askFirst = (event: Event): void => {
    if (!panel.hasMoves || event.defaultPrevented || !event.cancelable) return;
    event.preventDefault();
    if (confirm(LOSS)) dialog.close();
  };
  dialog.addEventListener("keydown", (event) => event.key === "Escape" && askFirst(event));
  dialog.addEventListener("cancel", askFirst);

  if (onShare) {
    const share = button({ class: "quiet" }, onShare, icon("share"), "Link for pupils");
    dialog.querySelector("h2")?.after(share);
  }
}

/** Gives whether the play is still wanted and possible. Closing leaves the script running. */
async function waitForScript(runner: Runner): Promise<boolean> {
  const { sessionEnd } = runner;
  const stop = button({ class: "primary small" }, () => runner.stop(), "Stop it and play");
  const waiting = notice("plain", RUNNING, stop);
  const dialog = openDialog("Play", waiting);
  await runner.idle;

  const canPlay = dialog.open && !sessionEnd.aborted;
  if (canPlay) dialog.close();
  else waiting.replaceWith(notice("warning", GONE));
  return canPlay;
}
