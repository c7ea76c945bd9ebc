// What VS Code calls when it first meets a script, and when it closes.

import { commands, type ExtensionContext, window } from "vscode";
import { onProgramChange } from "./program.ts";
import { runScript } from "./run.ts";
import { Server } from "./server.ts";

let server: Server | undefined;

export function activate(context: ExtensionContext): void {
  const log = window.createOutputChannel("puz", { log: true });
  server = new Server(log);
  server.restart();

  context.subscriptions.push(
    log,
    commands.registerCommand("puz.run", runScript),
    ...onProgramChange(() => server?.restart()),
  );
}

export async function deactivate(): Promise<void> {
  await server?.stop();
}
