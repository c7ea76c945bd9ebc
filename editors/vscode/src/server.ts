// Runs `puz lsp`.

import type { LogOutputChannel } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";
import { findProgram } from "./program.ts";

const documentSelector = ["file", "untitled"].map((scheme) => ({ scheme, language: "puz" }));

export class Server {
  private client: LanguageClient | undefined;
  private lastStep: Promise<void> = Promise.resolve();

  constructor(private readonly log: LogOutputChannel) {}

  /** Starts the program that is chosen now, in place of any that runs. */
  restart(): void {
    void this.stop();
    void this.enqueue(async () => {
      const command = findProgram();
      if (command === undefined) return;
      const options = { documentSelector, outputChannel: this.log };
      const args = ["lsp", "--stdio"];
      this.client = new LanguageClient("puz", "puz", { command, args }, options);
      await this.client.start();
    });
  }

  stop(): Promise<void> {
    return this.enqueue(async () => {
      const client = this.client;
      this.client = undefined;
      if (client?.needsStop()) await client.dispose();
    });
  }

  /** A client cannot be stopped while it starts, so the steps take turns. */
  private enqueue(step: () => Promise<void>): Promise<void> {
    // The client shows its own failures to the user.
    this.lastStep = this.lastStep.then(step).catch((error: unknown) => {
      this.log.error(String(error));
    });
    return this.lastStep;
  }
}
