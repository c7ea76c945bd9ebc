import type { Disk } from "../core/disk.ts";
import { html } from "../dom.ts";
import type { ScriptEditor } from "../editor/script-editor.ts";

export interface DeskOptions {
  editor: ScriptEditor;
  disk: Disk;
  /** Runs the editor's script, and gives whether it worked. */
  run: () => Promise<boolean>;
  /** For a person who has no draft. */
  firstScript: string;
}

/** Decides which script is in the editor: the draft, or one that is being visited. */
export class Desk {
  /** For notices above the editor. */
  readonly element = html("div");
  draft: string;

  constructor(private readonly options: DeskOptions) {
    this.draft = options.firstScript;
  }

  start(): void {
    this.visit("", this.draft);
  }

  noteEdit(text: string): void {
    this.draft = text;
  }

  visit(title: string, script: string): void {
    this.element.textContent = title;
    this.options.editor.text = script;
    void this.options.run();
  }
}
