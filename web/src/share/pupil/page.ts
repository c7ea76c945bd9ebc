// The page for pupils: a title, a task and the puzzle. It never shows code, nor an error in code.

import { themeButton } from "../../app/theme.ts";
import { CoreClient, CoreError } from "../../core/client.ts";
import { button, html, shortened } from "../../dom.ts";
import { icon } from "../../icons.ts";
import logo from "../../logo.svg";
import { PlayPanel } from "../../play/panel.ts";
import { type Assignment, readAssignment } from "../link/contents.ts";
import { LinkError } from "../link/fragment.ts";
import { notice } from "../notice.ts";
import { LONGEST_TASK, LONGEST_TITLE } from "./limits.ts";
import "./page.css";
import { makePuzzle } from "./recipe.ts";

const EXCUSES: Record<string, string> = {
  interrupted: "Stopped before the puzzle was ready.",
  io: "The puzzle could not be loaded. Check the connection, or tell whoever sent it to you.",
};
const EXCUSE = "The puzzle could not be set up. Tell whoever sent it to you.";

/** It ends when the puzzle is ready or has failed. `most` is the limit on the unpacked bytes. */
export async function showPupilPage(fragment: string, most?: number): Promise<void> {
  const heading = html("h1", {}, "Puzzle");
  const header = html("header", {}, html("img", { src: logo, alt: "" }), heading, themeButton());
  const stage = html("div", { class: "stage" });
  document.body.append(html("div", { class: "pupil-page" }, header, html("main", {}, stage)));

  let assignment: Assignment;
  try {
    assignment = await readAssignment(fragment, most);
  } catch (error) {
    if (!(error instanceof LinkError)) throw error;
    stage.append(notice("error", error.message));
    return;
  }

  const { title, task } = assignment;
  if (title) heading.textContent = shortened(title, LONGEST_TITLE);
  document.title = heading.textContent;
  if (task) stage.before(html("p", { class: "task" }, shortened(task, LONGEST_TASK)));
  await setUp(assignment, stage);
}

async function setUp(assignment: Assignment, stage: HTMLElement): Promise<void> {
  const core = new CoreClient();
  stage.replaceChildren(
    html(
      "div",
      { class: "waiting" },
      html("p", { role: "status" }, "Setting up the puzzle…"),
      html("progress", { "aria-label": "Progress" }),
      button({}, () => core.reset(), icon("stop"), "Stop"),
    ),
  );

  try {
    const puzzle = await makePuzzle(core, assignment);
    const panel = new PlayPanel(core, puzzle, { isForPupil: true });
    stage.replaceChildren(panel.element);
    addEventListener("beforeunload", (event) => {
      if (panel.hasMoves && !panel.isFinished) event.preventDefault();
    });
  } catch (error) {
    if (!(error instanceof CoreError)) throw error;
    core.reset();
    const retry = button({}, () => setUp(assignment, stage), icon("restart"), "Try again");
    stage.replaceChildren(notice("warning", EXCUSES[error.failure.kind] ?? EXCUSE, retry));
    retry.focus();
  }
}
