// A second build, inside that of the site.

import { createHash } from "node:crypto";
import { fileURLToPath } from "node:url";
import { type InlineConfig, type Rolldown, build } from "vite";

export interface Bundle {
  script: string;
  style: string;
}

export function source(path: string): string {
  return fileURLToPath(new URL(`../src/${path}`, import.meta.url));
}

/** All that a module imports, as one script and one style sheet with their pictures inside. */
export async function bundle(entry: string, config: InlineConfig): Promise<Bundle> {
  const built = await build({
    ...config,
    configFile: false,
    logLevel: "warn",
    build: { write: false, lib: { entry, formats: ["iife"], name: "puz", cssFileName: "style" } },
  });

  const files = (built as Rolldown.RolldownOutput[]).flatMap(({ output }) => output);
  const scripts = files.flatMap((file) => (file.type === "chunk" ? [file.code] : []));
  const styles = files.flatMap((file) => (file.type === "asset" ? [String(file.source)] : []));
  return { script: scripts.join(""), style: styles.join("") };
}

export function sha256(text: string): Buffer {
  return createHash("sha256").update(text).digest();
}
