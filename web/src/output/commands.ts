// The commands of the terminal's REPL that also make sense in the page.

import { CoreError } from "../core/client.ts";
import { LAST_ENTRY } from "../core/names.ts";

export interface Entry {
  code: string;
  /** Whether its value is to be played. */
  isPlay: boolean;
}

/** The code that a line stands for, or why it stands for none. */
export function readEntry(line: string): Entry | CoreError {
  const [, command, rest = ""] = /^\s*:(\w*)\s*([^]*)$/.exec(line) ?? [];
  switch (command) {
    case undefined:
      return { code: line, isPlay: false };
    case "help":
      return { code: `help(${rest && JSON.stringify(rest.trim())})`, isPlay: false };
    case "play":
      return { code: rest || LAST_ENTRY, isPlay: true };
    default:
      return new CoreError({
        kind: "syntax",
        message: `the page has no command \`:${command}\``,
        hint: "it has `:help NAME` and `:play CODE`. Run starts afresh, and Files has the files",
      });
  }
}
