// "Download as one file": a page for pupils that has all it needs inside.
//
// Whatever a person has written is packed as in a link, and so is only letters and digits here.

import { script, scriptHash, style, styleHash } from "virtual:player";
import { FILES } from "../../core/assets.ts";
import { CoreClient } from "../../core/client.ts";
import { pack, toBase64 } from "../link/bytes.ts";
import { type Assignment, contentOf } from "../link/contents.ts";
import { writeFragment } from "../link/fragment.ts";
import { makePuzzle } from "../pupil/recipe.ts";

const POLICY = [
  "default-src 'none'",
  `script-src '${scriptHash}' 'wasm-unsafe-eval'`,
  `style-src '${styleHash}'`,
  "img-src blob: data:",
  "connect-src data:",
  "worker-src blob:",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

/** A block of data, which `assets.ts` and `main.ts` of this folder find by its name. */
function block(name: string, text: string): string {
  return `<script type="text/plain" data-name="${name}">${text}</script>`;
}

async function fileBlock(name: string, url: string): Promise<string> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`this site answers with status ${response.status}`);
  return block(name, toBase64(await pack(await response.blob())));
}

/** Tries the recipe out, as the file will. */
async function needsFonts(assignment: Assignment, signal: AbortSignal): Promise<boolean> {
  const core = new CoreClient();
  signal.addEventListener("abort", () => core.reset());
  try {
    await makePuzzle(core, assignment);
    return await core.call("hasLoadedFonts");
  } finally {
    core.reset();
  }
}

export async function oneFile(assignment: Assignment, signal: AbortSignal): Promise<string> {
  const fonts = (await needsFonts(assignment, signal)) ? FILES.fonts : [];
  const blocks = await Promise.all([
    writeFragment("puzzle", contentOf(assignment)).then((text) => block("assignment", text)),
    fileBlock("core", FILES.core),
    fileBlock("late", FILES.latePart),
    ...fonts.map((url) => fileBlock("font", url)),
  ]);

  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Puzzle</title>
<style>${style}</style>
</head>
<body>
<noscript>Open this file in a web browser, with JavaScript switched on.</noscript>
<script type="module">${script}</script>
${blocks.join("\n")}
</body>
</html>
`;
}
