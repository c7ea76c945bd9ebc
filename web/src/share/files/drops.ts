// Files that are dropped anywhere on the page.

import type { Disk } from "../../core/disk.ts";
import { html } from "../../dom.ts";
import type { Desk } from "../desk/desk.ts";
import "./files.css";
import { openScript, takeIn } from "./intake.ts";

export function acceptDrops(disk: Disk, desk: Desk): void {
  const veil = html("div", { class: "drop-veil", hidden: true }, "Drop files to load them");
  document.body.append(veil);

  const listen = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    veil.hidden = event.type !== "dragover";
    if (event.type === "drop") void receive([...event.dataTransfer.items], disk, desk);
  };
  // Ahead of the editor, which would paste the file into the script.
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    addEventListener(type, listen, { capture: true });
  }
}

async function receive(items: DataTransferItem[], disk: Disk, desk: Desk): Promise<void> {
  const files: File[] = [];
  const folders: string[] = [];
  for (const item of items) {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (entry?.isDirectory) folders.push(entry.name);
    else if (file) files.push(file);
  }

  const { tone, list } = await takeIn(files, folders, {
    disk,
    open: (name, bytes) => openScript(name, bytes, desk),
  });
  desk.notices.tell(tone, list);
}
