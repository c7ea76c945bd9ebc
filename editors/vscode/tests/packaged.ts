// The package that `npm run package` has made.

import { unzipSync } from "fflate";
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { posix } from "node:path";
import manifest from "../package.json";

const files = unzipSync(readFileSync(`${manifest.name}-${manifest.version}.vsix`));

/** The text of a file, by its path as the manifest gives it. */
export function packaged(path: string): string {
  const bytes = files[posix.join("extension", path)];
  assert.ok(bytes, `the package lacks ${path}`);
  return new TextDecoder().decode(bytes);
}
