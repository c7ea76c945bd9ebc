// The Share dialog: a link to the script, and a puzzle for pupils.

import type { Puzzle } from "../../../generated/puz.js";
import { openDialog } from "../../dialog.ts";
import { button, html } from "../../dom.ts";
import type { Runner } from "../../output/runner.ts";
import { notice } from "../notice.ts";
import "./dialog.css";
import { FileChoice } from "./file-choice.ts";
import { LinkBox } from "./link-box.ts";
import { PupilForm } from "./pupil-form.ts";

const RUNNING = "The script is running. If it asks for input, close this and answer first.";
const FAILED = "The script did not run to its end, so there is nothing to play yet.";
const EMPTY =
  "This script has nothing to play. Declare a board, pegs, spots, a puzzle or a game, " +
  "as in “pegs hanoi { discs: 3 }”.";

export interface ShareOptions {
  script: string;
  runner: Runner;
  /** Runs that script. */
  run: () => Promise<boolean>;
  /** A puzzle of the runner's session, which is then left as it is. */
  chosen?: Puzzle;
}

function section(title: string, about: string, ...content: Node[]): HTMLElement {
  return html(
    "section",
    {},
    html("h3", {}, title),
    html("p", { class: "muted" }, about),
    ...content,
  );
}

export function openShare({ script, runner, run, chosen }: ShareOptions): void {
  const link = new LinkBox("Link to the script");
  const showLink = (): void => link.show({ script, files: files.files });
  const files = new FileChoice(showLink);
  const forPupils = html("div", { tabindex: -1 });

  const aboutScript = "It opens this script in the editor. The link itself holds all of it.";
  const aboutPupils = "It opens only the puzzle, ready to play, and ends in an answer to hand in.";
  const dialog = openDialog(
    "Share",
    section("Link to the script", aboutScript, link.element, files.element),
    section("Link for pupils", aboutPupils, forPupils),
  );
  dialog.classList.add("share");
  const closing = new AbortController();
  dialog.addEventListener("close", () => closing.abort());

  const showForPupils = (content: HTMLElement): void => {
    if (forPupils.contains(document.activeElement)) forPupils.focus();
    forPupils.replaceChildren(content);
  };

  /** Only the session tells which files and puzzles there are. */
  const showAfter = async (running: Promise<unknown> | undefined): Promise<void> => {
    const stop = button({ class: "small" }, () => runner.stop(), "Stop");
    showForPupils(notice("plain", RUNNING, stop));
    await running;
    files.offer(runner);
    if (files.files.size > 0) showLink();

    if (chosen ?? runner.puzzles.length > 0) {
      const form = new PupilForm(runner, chosen, closing.signal);
      showForPupils(form.element);
      if (chosen) form.focus();
    } else if (runner.history.steps[0]?.text === script) {
      showForPupils(notice("plain", EMPTY));
    } else {
      const again = button({ class: "small" }, () => showAfter(run()), "Run it again");
      showForPupils(notice("plain", FAILED, again));
    }
  };

  showLink();
  if (chosen) void showAfter(undefined);
  else void showAfter(runner.script === script ? runner.idle : run());
}
