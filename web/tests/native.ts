// The `puz` command, for comparison. `PUZ_BINARY` names another build than the usual one.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

export const project = (path: string): string => resolve(import.meta.dirname, "../..", path);

/** What a script prints on one thread, in an empty folder. */
export function native(script: string, profile: "debug" | "release" = "debug"): string {
  const builds = process.env.CARGO_TARGET_DIR ?? project("target");
  const binary = process.env.PUZ_BINARY ?? join(builds, profile, "puz");
  const cwd = mkdtempSync(join(tmpdir(), "puz-"));
  try {
    writeFileSync(join(cwd, "script.puz"), script);
    return execFileSync(binary, ["--threads", "1", "script.puz"], {
      cwd,
      encoding: "utf8",
      input: "",
    });
  } finally {
    rmSync(cwd, { recursive: true });
  }
}
