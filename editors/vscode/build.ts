// Makes the parts of the package that are not kept in this folder.

import { build, type Metafile } from "esbuild";
import { copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** The folders of the packages whose code is in the bundle. */
function bundledPackages({ inputs }: Metafile): Set<string> {
  const folder = /^.*node_modules\/(@[^/]+\/)?[^/]+/;
  return new Set(Object.keys(inputs).flatMap((input) => folder.exec(input)?.[0] ?? []));
}

function notice(folder: string): string {
  const licence = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
  if (licence === undefined) throw new Error(`${folder} has no licence file`);
  const name = folder.replace(/^.*node_modules\//, "");
  return `==== ${name} ====\n\n${readFileSync(join(folder, licence), "utf8")}`;
}

rmSync("dist", { recursive: true, force: true });
const { metafile } = await build({
  entryPoints: ["src/extension.ts"],
  outfile: "dist/extension.cjs",
  bundle: true,
  external: ["vscode"],
  platform: "node",
  target: "node20",
  minify: true,
  metafile: true,
});

writeFileSync("dist/notices.txt", [...bundledPackages(metafile)].map(notice).join("\n"));
copyFileSync("../../grammar/puz.tmLanguage.json", "dist/puz.tmLanguage.json");
copyFileSync("../../LICENSE", "LICENSE");
