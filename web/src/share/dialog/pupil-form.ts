// The part of the Share dialog that sets a puzzle for pupils.

import type { Puzzle } from "../../../generated/puz.js";
import { CoreError } from "../../core/client.ts";
import { LAST_ENTRY } from "../../core/names.ts";
import { button, html, shortened } from "../../dom.ts";
import { download, fileSize, safeName } from "../../download.ts";
import { icon } from "../../icons.ts";
import type { Runner } from "../../output/runner.ts";
import type { Assignment, Recipe } from "../link/contents.ts";
import { notice } from "../notice.ts";
import { LONGEST_TASK, LONGEST_TITLE } from "../pupil/limits.ts";
import { recipeFor } from "../pupil/recipe.ts";
import { FileChoice } from "./file-choice.ts";
import { LinkBox } from "./link-box.ts";

/** Further puzzles can be shared from their own Play button. */
const MOST_OPTIONS = 300;

const CONTENTS = {
  saved: "The link holds only the puzzle, and nothing else of your script.",
  coded: "This puzzle is made by your script, so the link holds that. The page never shows it.",
};

function labelOf({ id, description }: Puzzle): string {
  if (id.type === "variable" && id.name === LAST_ENTRY) return shortened(`Played: ${description}`);
  const name = id.type === "variable" ? id.name : id.type === "last" ? "The result" : "Picture";
  return shortened(`${name}: ${description}`);
}

function field(label: string, control: HTMLElement): HTMLElement {
  return html("label", { class: "field" }, html("span", {}, label), control);
}

export class PupilForm {
  readonly element = html("div", { class: "pupil-form" });
  readonly #select = html("select", { "aria-label": "Puzzle" });
  readonly #title = html("input", { type: "text", maxlength: LONGEST_TITLE });
  readonly #task = html("textarea", { rows: 2, maxlength: LONGEST_TASK });
  readonly #files = new FileChoice(() => this.#showLink());
  readonly #link = new LinkBox("Link for pupils");
  readonly #contents = html("div", { class: "muted" });
  readonly #progress = html("span", { role: "status", class: "muted" });
  readonly #puzzles: Puzzle[];
  #recipe: Recipe | undefined;
  #isWriting = false;

  /** `closed` is aborted with the dialog. */
  constructor(
    private readonly runner: Runner,
    chosen: Puzzle | undefined,
    private readonly closed: AbortSignal,
  ) {
    const isChosen = ({ id }: Puzzle): boolean => JSON.stringify(id) === JSON.stringify(chosen?.id);
    this.#puzzles = runner.puzzles.slice(0, MOST_OPTIONS);
    if (chosen && !this.#puzzles.some(isChosen)) this.#puzzles.push(chosen);
    for (const puzzle of this.#puzzles) {
      this.#select.append(html("option", { selected: isChosen(puzzle) }, labelOf(puzzle)));
    }

    this.#select.addEventListener("change", () => void this.#choose());
    this.#title.addEventListener("input", () => this.#showLink());
    this.#task.addEventListener("input", () => this.#showLink());
    const save = button({}, () => this.#download(), icon("download"), "Download as one file");
    this.element.append(
      field("Puzzle", this.#select),
      field("Title (optional)", this.#title),
      field("Task (optional)", this.#task),
      this.#link.element,
      this.#contents,
      this.#files.element,
      html("div", { class: "line" }, save, this.#progress),
    );
    void this.#choose();
  }

  focus(): void {
    this.#select.focus();
  }

  get #assignment(): Assignment | undefined {
    const [title, task] = [this.#title.value.trim(), this.#task.value.trim()];
    return this.#recipe && { title, task, puzzle: this.#recipe, files: this.#files.files };
  }

  async #choose(): Promise<void> {
    const index = this.#select.selectedIndex;
    const puzzle = this.#puzzles[index];
    this.#setRecipe(undefined);
    if (!puzzle) return;
    try {
      const recipe = await recipeFor(puzzle, this.runner);
      if (index === this.#select.selectedIndex) this.#setRecipe(recipe);
    } catch (error) {
      if (!(error instanceof CoreError)) throw error;
      this.#contents.replaceChildren(notice("error", `It cannot be shared: ${error.message}.`));
    }
  }

  #setRecipe(recipe: Recipe | undefined): void {
    this.#recipe = recipe;
    this.#files.offer(recipe?.type === "coded" ? this.runner : undefined);
    this.#contents.textContent = recipe ? CONTENTS[recipe.type] : "";
    this.#showLink();
  }

  #showLink(): void {
    this.#link.show(this.#assignment);
    if (!this.#isWriting) this.#progress.textContent = "It plays from disk, with no connection.";
  }

  async #download(): Promise<void> {
    const assignment = this.#assignment;
    if (!assignment || this.#isWriting) return;

    this.#isWriting = true;
    this.#progress.textContent = "Making the file…";
    try {
      const { oneFile } = await import("../one-file/write.ts");
      const page = new Blob([await oneFile(assignment, this.closed)]);
      const name = `${safeName(assignment.title) || "puzzle"}.html`;
      download(name, page);
      this.#progress.textContent = `Made ${name}, of ${fileSize(page.size)}.`;
    } catch (error) {
      if (!(error instanceof Error)) throw error;
      this.#progress.replaceChildren(notice("error", `The file cannot be made: ${error.message}`));
    } finally {
      this.#isWriting = false;
    }
  }
}
