import { openDialog } from "../dialog.ts";
import type { Runner } from "../output/runner.ts";

export function openShare(script: string, runner: Runner): void {
  openDialog("Share", new Text(script + runner.variables.join(" ")));
}
