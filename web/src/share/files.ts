import type { Disk } from "../core/disk.ts";
import { openDialog } from "../dialog.ts";
import type { Desk } from "./desk.ts";

export function acceptDrops(disk: Disk, desk: Desk): void {
  addEventListener("drop", () => openFiles(disk, desk));
}

export function openFiles(disk: Disk, desk: Desk): void {
  openDialog("Files", new Text([...disk.files.keys(), desk.draft].join(" ")));
}
