// The `puz` program that the user has chosen.

import { homedir } from "node:os";
import { commands, type Disposable, window, workspace } from "vscode";
import { locate } from "./locate.ts";

const SETTING = "puz.path";

/** The program's absolute path. If there is none, the user is told. */
export function findProgram(): string | undefined {
  // The manifest restricts the setting, so VS Code leaves out an untrusted folder's value.
  const chosen = workspace.getConfiguration().get(SETTING);
  const setting = typeof chosen === "string" && chosen !== "" ? chosen : "puz";
  const program = locate(setting, {
    searchPath: process.env.PATH ?? "",
    home: homedir(),
    project: workspace.isTrusted ? workspace.workspaceFolders?.[0]?.uri.fsPath : undefined,
  });
  if (program === undefined) void reportMissing(setting);
  return program;
}

/** Calls the listener whenever `findProgram` may give another answer. */
export function onProgramChange(listener: () => void): Disposable[] {
  return [
    workspace.onDidGrantWorkspaceTrust(listener),
    workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration(SETTING)) listener();
    }),
  ];
}

async function reportMissing(setting: string): Promise<void> {
  const choice = await window.showErrorMessage(
    `The program "${setting}" was not found. Install puz, or give its path in the setting ${SETTING}.`,
    "Open Settings",
  );
  if (choice !== undefined) await commands.executeCommand("workbench.action.openSettings", SETTING);
}
