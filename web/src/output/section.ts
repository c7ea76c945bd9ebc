// The output of one run or entry.

import type { Place, Puzzle, PuzzleId, Shown } from "../../generated/puz.js";
import type { CoreError } from "../core/client.ts";
import type { Bytes, Emission } from "../core/messages.ts";
import { SCRIPT } from "../core/names.ts";
import { button, counted, html, shortened } from "../dom.ts";
import { download, fileSize } from "../download.ts";
import { type IconName, icon } from "../icons.ts";
import { imageElement } from "./image.ts";
import { Lines } from "./lines.ts";
import { table } from "./table.ts";

/** Further ones are only counted. */
const MOST_FILES = 40;
const MOST_WARNINGS = 40;
const MOST_PUZZLES = 24;

/** The characters that are shown of a caption, or of a file's name. */
const LONGEST_NAME = 300;

export interface SectionActions {
  play(puzzle: Puzzle): void;
  /** For a place in the script, if there is an editor. */
  reveal?: (place: Place) => void;
}

export class Section {
  readonly element = html("div", { class: "section" });
  /** Those in its pictures. */
  readonly shownPuzzles: Puzzle[] = [];

  #lines: Lines | undefined;
  readonly #files = new Map<string, HTMLElement>();
  readonly #moreFiles = html("p", { class: "gap" });
  #warnings = 0;

  /** `sessionEnd` is aborted when its puzzles are gone. */
  constructor(
    private readonly actions: SectionActions,
    private readonly sessionEnd: AbortSignal,
  ) {}

  add(emission: Emission): void {
    switch (emission.type) {
      case "text":
        this.#addText(emission.text);
        break;
      case "table":
        this.element.append(table(emission));
        break;
      case "picture":
        this.#addPicture(emission);
        break;
      case "warning":
        this.#addWarning(emission.text);
        break;
      case "file":
        this.#addFile(emission.name, emission.bytes);
    }
  }

  addError({ failure, endedSession }: CoreError): void {
    const { kind, message, hint, report, place } = failure;
    const isStop = kind === "interrupted";
    const text = isStop
      ? "Stopped."
      : (report ?? `error: ${message}${hint ? `\nhint: ${hint}` : ""}`);
    const { reveal } = this.actions;

    const content = html(
      "div",
      {},
      html("pre", {}, text),
      endedSession && html("p", {}, "The variables are gone. Run the script to get them back."),
      reveal &&
        place?.source === SCRIPT &&
        button({ class: "small" }, () => reveal(place), `Go to line ${place.line}`),
    );
    this.#addNotice(isStop ? "stopped" : "error", isStop ? "stop" : "warning", content);
  }

  /** Buttons for puzzles that are in variables. */
  addPuzzles(puzzles: Puzzle[]): void {
    const offer = (puzzle: Puzzle): HTMLElement => {
      const name = puzzle.id.type === "variable" ? puzzle.id.name : "the result";
      const attributes = { class: "small", title: puzzle.description };
      return this.#playButton(puzzle, attributes, `Play ${shortened(name)}`);
    };
    if (puzzles.length > 0) {
      this.element.append(
        html("p", { class: "offers" }, ...puzzles.slice(0, MOST_PUZZLES).map(offer)),
      );
    }
  }

  #playButton(puzzle: Puzzle, attributes: Record<string, string>, label: string): HTMLElement {
    const play = (): unknown => this.sessionEnd.aborted || this.actions.play(puzzle);
    const element = button(attributes, play, icon("hand"), label);
    this.sessionEnd.addEventListener("abort", () => {
      element.ariaDisabled = "true";
      element.title = "Run the script again to play this";
    });
    return element;
  }

  #addText(text: string): void {
    if (!this.#lines || this.element.lastChild !== this.#lines.element) {
      this.#lines = new Lines(this.#lines?.roomLeft);
      this.element.append(this.#lines.element);
    }
    this.#lines.add(text);
  }

  #addPicture({ caption, image, puzzle: number }: Extract<Shown, { type: "picture" }>): void {
    const head = html("figcaption", {}, html("span", {}, shortened(caption, LONGEST_NAME)));
    if (number !== undefined) {
      const id: PuzzleId = { type: "shown", number };
      const puzzle = { id, description: caption };
      head.append(this.#playButton(puzzle, { class: "primary small" }, "Play it"));
      this.shownPuzzles.push(puzzle);
    }
    this.element.append(html("figure", {}, head, imageElement(image, caption)));
  }

  #addWarning(text: string): void {
    this.#warnings += 1;
    if (this.#warnings > MOST_WARNINGS + 1) return;
    const shown = this.#warnings > MOST_WARNINGS ? "further warnings are not shown" : text;
    this.#addNotice("warning", "warning", html("pre", {}, `warning: ${shown}`));
  }

  #addNotice(kind: string, name: IconName, content: HTMLElement): void {
    const role = kind === "error" && "alert";
    this.element.append(html("div", { class: `notice ${kind}`, role }, icon(name), content));
  }

  #addFile(name: string, bytes: Bytes): void {
    const size = html("span", { class: "muted" }, fileSize(bytes.length));
    const label = html("span", { class: "name" }, shortened(name, LONGEST_NAME));
    const save = (): void => download(name, bytes);
    const attributes = { class: "saved", "aria-label": `Download ${name}` };
    const offer = button(attributes, save, icon("download"), label, size);

    const earlier = this.#files.get(name);
    this.#files.set(name, offer);
    if (earlier) earlier.replaceWith(offer);
    else if (this.#files.size <= MOST_FILES) this.element.append(offer);
    else {
      const more = counted(this.#files.size - MOST_FILES, "more file");
      this.#moreFiles.textContent = `See “Files” for ${more}.`;
      if (!this.#moreFiles.parentNode) this.element.append(this.#moreFiles);
    }
  }
}
