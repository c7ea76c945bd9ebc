import type { Puzzle } from "../../generated/puz.js";
import type { CoreClient } from "../core/client.ts";
import { openDialog } from "../dialog.ts";
import { PlayPanel } from "./panel.ts";

export function openPlay(core: CoreClient, puzzle: Puzzle): void {
  openDialog("Play", new PlayPanel(core, puzzle, { isForPupil: false }).element);
}
