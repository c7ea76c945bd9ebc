// The files that scripts can read and have saved, and the scripts that are kept beside the draft.

import type { Disk } from "../../core/disk.ts";
import type { Bytes } from "../../core/messages.ts";
import { openDialog } from "../../dialog.ts";
import { button, counted, html, shortened } from "../../dom.ts";
import { download, fileSize } from "../../download.ts";
import { icon } from "../../icons.ts";
import type { Desk } from "../desk/desk.ts";
import type { KeptSheet } from "../desk/shelf.ts";
import { notice } from "../notice.ts";
import "./files.css";
import { isScript, openScript, takeIn } from "./intake.ts";

/** Further ones are only counted. */
const MOST_ROWS = 200;

export function openFiles(disk: Disk, desk: Desk): void {
  new FilesDialog(disk, desk).open();
}

function row(name: string, detail: string, actions: Record<string, () => unknown>): HTMLElement {
  const buttons = Object.entries(actions).map(([verb, act]) =>
    button({ class: "small", "aria-label": `${verb} ${name}` }, act, verb),
  );
  const text = html("div", {}, html("span", {}, name), html("small", { class: "muted" }, detail));
  return html("li", {}, text, html("span", { class: "buttons" }, ...buttons));
}

function rows<T>(label: string, items: T[], toRow: (item: T) => HTMLElement): HTMLElement {
  const more = items.length - MOST_ROWS;
  return html(
    "ul",
    { class: "rows", "aria-label": label },
    ...items.slice(0, MOST_ROWS).map(toRow),
    more > 0 && html("li", { class: "muted" }, `And ${counted(more, "more file")}.`),
  );
}

class FilesDialog {
  readonly #receipt = html("div", { "aria-live": "polite" });
  readonly #files = html("div", { tabindex: -1 });
  readonly #kept = html("div", { tabindex: -1 });
  readonly #all = button(
    { class: "small" },
    () => this.#downloadAll(),
    icon("download"),
    "Download all",
  );
  #dialog: HTMLDialogElement | undefined;
  #frame = 0;

  constructor(
    private readonly disk: Disk,
    private readonly desk: Desk,
  ) {}

  open(): void {
    const chooser = html("input", { type: "file", multiple: true, hidden: true });
    chooser.addEventListener("change", () => void this.#add(chooser));
    const tools = html(
      "p",
      { class: "tools" },
      button({ class: "primary small" }, () => chooser.click(), icon("file"), "Add files"),
      this.#all,
      button({ class: "small" }, () => this.desk.download(), icon("code"), "Download the script"),
    );
    this.#showFiles();
    this.#showKept();
    this.#dialog = openDialog("Files", chooser, tools, this.#receipt, this.#files, this.#kept);
    this.#dialog.classList.add("files");

    // A script may save thousands in a second.
    const refresh = (): void => {
      cancelAnimationFrame(this.#frame);
      this.#frame = requestAnimationFrame(() => this.#showFiles());
    };
    this.disk.addEventListener("change", refresh);
    this.#dialog.addEventListener("close", () => this.disk.removeEventListener("change", refresh));
  }

  async #add(chooser: HTMLInputElement): Promise<void> {
    const files = [...(chooser.files ?? [])];
    chooser.value = "";
    const open = (name: string, bytes: Bytes): void => this.#openScript(name, bytes);
    const { tone, list } = await takeIn(files, [], { disk: this.disk, open });
    this.#receipt.replaceChildren(notice(tone, list));
  }

  #openScript(name: string, bytes: Bytes): void {
    this.#dialog?.close();
    const isLinks = this.disk.isLent(name) && this.disk.files.get(name) === bytes;
    void openScript(name, bytes, this.desk, isLinks ? this.desk.linkFiles : undefined);
  }

  async #downloadAll(): Promise<void> {
    const { downloadAll } = await import("./zip.ts");
    await downloadAll(this.disk.files);
  }

  #showFiles(): void {
    const files = [...this.disk.files];
    const about =
      files.length > 0
        ? "They stay on this computer, until the page is closed or reloaded."
        : "No files yet. Those that you drop on the page, or that a script saves, appear here.";
    this.#all.disabled = files.length === 0;
    this.#files.replaceChildren(
      rows("Files", files, ([name, bytes]) => this.#fileRow(name, bytes)),
      html("p", { class: "muted" }, about),
    );
  }

  #fileRow(name: string, bytes: Bytes): HTMLElement {
    const detail = fileSize(bytes.length) + (this.disk.isLent(name) ? ", from the link" : "");
    return row(shortened(name, 200), detail, {
      ...(isScript(name) && { Open: () => this.#openScript(name, bytes) }),
      Download: () => download(name, bytes),
      Remove: () => {
        this.disk.remove(name);
        this.#files.focus();
      },
    });
  }

  #showKept(): void {
    const { kept } = this.desk.shelf;
    this.#kept.replaceChildren();
    if (kept.length === 0) return;
    this.#kept.append(
      html("h3", {}, "Kept scripts"),
      html("p", { class: "muted" }, "Earlier drafts, and your changes to links and examples."),
      rows("Kept scripts", kept, (sheet) => this.#keptRow(sheet)),
    );
  }

  #keptRow({ key, title, text, time }: KeptSheet): HTMLElement {
    const when = new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const [opening = ""] = /\S.*/.exec(text) ?? [];
    return row(shortened(title), `${when} · ${shortened(opening, 50)}`, {
      Open: () => {
        this.#dialog?.close();
        this.desk.visit({ key, title, script: text });
      },
      Remove: () => {
        if (!confirm(`Remove “${shortened(title)}” for good?`)) return;
        this.desk.shelf.remove(key);
        this.#showKept();
        this.#kept.focus();
      },
    });
  }
}
