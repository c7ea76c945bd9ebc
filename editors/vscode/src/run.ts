// The command "puz: Run Script".

import { basename, dirname } from "node:path";
import { ProcessExecution, Task, tasks, TaskScope, type Uri, window, workspace } from "vscode";
import { findProgram } from "./program.ts";

/** The run button gives its editor's file. The palette and keys give none. */
export async function runScript(clicked?: Uri): Promise<void> {
  const uri = clicked ?? window.activeTextEditor?.document.uri;
  if (uri === undefined) throw new Error("Open a script to run it.");
  if (!workspace.isTrusted) throw new Error("Trust this folder to run its scripts.");

  const program = findProgram();
  if (program === undefined) return;
  const script = await save(uri);
  if (script !== undefined) await tasks.executeTask(runTask(program, script));
}

/** Where the script is on the disk, unless the user has declined to save it. */
async function save(uri: Uri): Promise<Uri | undefined> {
  const document = await workspace.openTextDocument(uri);
  return document.isDirty || document.isUntitled ? workspace.save(uri) : uri;
}

/** Unlike a plain terminal, a task needs no shell and keeps its output after the end. */
function runTask(program: string, script: Uri): Task {
  // The path is absolute, so it cannot be taken for a flag.
  const path = script.fsPath;
  // VS Code expands `${...}` in all parts of a task, even to run commands, and has no escape for it.
  if (/\$\{.*\}/s.test(path)) {
    throw new Error("VS Code cannot run a script with ${...} in its path. Rename it.");
  }

  const folder = workspace.getWorkspaceFolder(script);
  const cwd = folder?.uri.fsPath ?? dirname(path);
  const task = new Task(
    { type: "puz", script: path },
    folder ?? TaskScope.Workspace,
    basename(path),
    "puz",
    new ProcessExecution(program, ["run", path], { cwd }),
    [],
  );
  task.presentationOptions = { clear: true, echo: false, focus: true };
  return task;
}
