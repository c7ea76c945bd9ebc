// Decides which script is in the editor: the draft, or one that is being visited. Each has its own
// place on the shelf, where every edit goes at once.

import { loadAssets } from "../../core/assets.ts";
import type { Disk } from "../../core/disk.ts";
import { SCRIPT } from "../../core/names.ts";
import { button, shortened } from "../../dom.ts";
import { download } from "../../download.ts";
import type { ScriptEditor } from "../../editor/script-editor.ts";
import type { Files } from "../link/contents.ts";
import { LinkError, isForPupils } from "../link/fragment.ts";
import { Notices } from "./notices.ts";
import { DRAFT, type Sheet, Shelf } from "./shelf.ts";
import { type NewVisit, type Visit, goTo, newVisit, presentVisit } from "./visit.ts";

/** A script that worked within so many milliseconds may run again unasked. */
const QUICK = 3000;

const NO_ROOM =
  "Your draft is unchanged: this browser's storage is full or switched off, so it could not be " +
  "kept beside this script. Remove some kept scripts under Files, or download this one.";

export interface DeskOptions {
  editor: ScriptEditor;
  disk: Disk;
  /** Runs the editor's script, and gives whether it worked. */
  run: () => Promise<boolean>;
  /** Empties the output, for a script that waits to be run. */
  clear: () => void;
  /** For a person who has no draft. */
  firstScript: string;
}

export class Desk {
  readonly shelf = new Shelf();
  readonly notices = new Notices({
    showDraft: () => void this.#go(undefined),
    adopt: () => this.#adopt(),
    download: () => this.download(),
  });

  /** Of the script in the editor. There is none while the first link is being read. */
  #key: string | undefined;
  #visit: Visit | undefined;
  #isEdited = false;
  #quickText: string | undefined;
  /** The draft as this tab last wrote it, until another tab writes. */
  #ownDraft: string | undefined;
  /** Counts the changes of script, so that a link that is read late does not undo one. */
  #turn = 0;

  constructor(private readonly options: DeskOptions) {}

  /** Those of the link that is being visited, if one is. */
  get linkFiles(): Files | undefined {
    return this.#visit?.files;
  }

  /** It ends with the first run, if there is one. */
  start(): Promise<void> {
    const { shelf } = this;
    shelf.addEventListener("change", () => this.notices.warnOfStorage(shelf.hasUnstoredWork));
    addEventListener("beforeunload", (event) => shelf.hasUnstoredWork && event.preventDefault());
    addEventListener("storage", ({ key }) => key === DRAFT && this.#noteOtherTab());
    addEventListener("popstate", () => void this.#followHistory());
    return this.#followHistory();
  }

  noteEdit(text: string): void {
    this.#store(text);
    if (!this.#visit) this.#ownDraft = text;
    if (!this.#isEdited) this.notices.describe(this.#visit, true);
    this.#isEdited = true;
  }

  /** Shows a script and runs it. With the key of a kept script, edits go to that. */
  visit(visit: NewVisit): void {
    void this.#go(newVisit(visit));
  }

  /** Runs the editor's script, and notes whether it may do so unasked next time. */
  async run(): Promise<boolean> {
    const [key, { text }] = [this.#key, this.options.editor];
    this.#noteQuickness(key, text, false);
    const running = this.options.run();

    // The wait for the core is not the script's doing.
    await Promise.allSettled([loadAssets()]);
    const began = performance.now();
    const hasWorked = await running;
    if (hasWorked && performance.now() - began < QUICK) this.#noteQuickness(key, text, true);
    return hasWorked;
  }

  download(): void {
    const title = this.#visit?.title ?? "";
    download(title.endsWith(".puz") ? title : SCRIPT, this.options.editor.text);
  }

  #store(text: string): void {
    const title = this.#visit?.title ?? "Draft";
    if (this.#key) this.shelf.put(this.#key, { title, text, isQuick: text === this.#quickText });
  }

  #noteQuickness(key: string | undefined, text: string, isQuick: boolean): void {
    if (key === undefined || key !== this.#key) return;
    this.#quickText = isQuick ? text : undefined;
    const sheet = this.shelf.peek(key);
    if (sheet?.text === text && sheet.isQuick !== isQuick) this.#store(text);
  }

  async #followHistory(): Promise<void> {
    if (isForPupils(location.hash)) return;
    const turn = ++this.#turn;
    const found = await presentVisit().catch((error: unknown) => {
      if (error instanceof LinkError) return error;
      throw error;
    });
    if (turn !== this.#turn) return;

    const isDamaged = found instanceof LinkError;
    const shown = this.#show(isDamaged ? undefined : found);
    if (isDamaged) this.notices.tell("error", `${found.message} Your draft is unchanged.`);
    await shown;
  }

  #go(visit: Visit | undefined): Promise<void> {
    this.#turn++;
    goTo(visit);
    return this.#show(visit);
  }

  async #show(visit: Visit | undefined): Promise<void> {
    const { editor, disk, firstScript, clear } = this.options;
    this.notices.dismiss();
    if ((visit?.key ?? DRAFT) === this.#key) return;

    if (this.#visit && this.#isEdited) this.#tellOfKept(this.#visit);
    const sheet = this.#turnTo(visit);
    disk.lend(visit?.files);
    editor.text = sheet?.text ?? visit?.script ?? firstScript;

    if (!sheet || sheet.isQuick) await this.run();
    else clear();
  }

  /** Sends the edits from now on to a visit or to the draft, and gives what is there so far. */
  #turnTo(visit: Visit | undefined): Sheet | undefined {
    this.#visit = visit;
    this.#key = visit?.key ?? DRAFT;
    const sheet = this.shelf.take(this.#key);
    this.#isEdited = sheet !== undefined && sheet.text !== visit?.script;
    this.notices.describe(visit, this.#isEdited);
    this.#quickText = sheet?.isQuick ? sheet.text : undefined;
    return sheet;
  }

  #tellOfKept(visit: Visit): void {
    const message = `Your changes to “${shortened(visit.title)}” are kept, under Files.`;
    const reopen = button({ class: "small" }, () => this.#go(visit), "Open them");
    this.notices.tell("success", message, reopen);
  }

  /** Makes the visited script the draft, and keeps the one before. */
  #adopt(): void {
    const { editor, disk } = this.options;
    const [visit, quickText, { text }] = [this.#visit, this.#quickText, editor];
    if (!visit) return;

    const earlier = this.shelf.peek(DRAFT);
    const keptKey =
      earlier && earlier.text !== text ? this.shelf.keep("Earlier draft", earlier.text) : undefined;
    if (keptKey && !this.shelf.isStored(keptKey)) {
      this.shelf.remove(keptKey);
      this.notices.tell("error", NO_ROOM);
      return;
    }

    goTo(undefined);
    this.#turnTo(undefined);
    this.#quickText = quickText;
    this.shelf.remove(visit.key);
    const lendAgain = disk.keepLent();
    this.noteEdit(text);

    const disown = (): void => {
      lendAgain();
      this.#disown(visit, earlier, keptKey);
    };
    const undo = button({ class: "small" }, disown, "Undo");
    const rest = keptKey ? " The earlier one is kept, under Files." : "";
    this.notices.tell("success", `This is now your draft.${rest}`, undo);
    undo.focus();
  }

  /** Undoes `#adopt`. Edits since then stay with the script in the editor. */
  #disown(visit: Visit, earlier: Sheet | undefined, keptKey: string | undefined): void {
    // First, so that there is room for it as the draft.
    if (keptKey) this.shelf.remove(keptKey);
    if (earlier) this.shelf.put(DRAFT, earlier);
    else this.shelf.remove(DRAFT);
    this.#ownDraft = earlier?.text;

    goTo(visit);
    this.#turnTo(visit);
    this.notices.dismiss();
    const { text } = this.options.editor;
    if (text !== visit.script) this.noteEdit(text);
  }

  /** A tab that has not written follows the others. One that has keeps its own version apart. */
  #noteOtherTab(): void {
    const { editor } = this.options;
    const own = this.#ownDraft;
    const theirs = this.shelf.peek(DRAFT)?.text;
    if (theirs === undefined || theirs === own) return;

    this.#ownDraft = undefined;
    if (own === undefined) {
      if (this.#key === DRAFT && this.#turnTo(undefined)?.text !== editor.text)
        editor.text = theirs;
      return;
    }

    const title = "This tab's version of the draft";
    const visit = newVisit({ key: this.shelf.keep(title, own), title, script: own });
    if (this.#key === DRAFT) {
      goTo(visit);
      this.#turnTo(visit);
    }
    this.notices.tell("warning", "Another tab has changed the draft. Both versions are kept.");
  }
}
