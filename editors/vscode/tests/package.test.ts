import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { test } from "node:test";
import manifest from "../package.json";
import { packaged } from "./packaged.ts";

test("the package holds every file that its manifest names", () => {
  const { languages, grammars } = manifest.contributes;
  const paths = [
    manifest.main,
    ...languages.map(({ configuration }) => configuration),
    ...grammars.map(({ path }) => path),
  ];
  for (const path of paths) assert.notEqual(packaged(path), "", path);
});

test("the bundle needs only VS Code and Node.js", () => {
  const calls = packaged(manifest.main).matchAll(/\brequire\("([^"]+)"\)/g);
  const modules = [...calls].map(([, name = ""]) => name).filter((name) => !isBuiltin(name));
  assert.deepEqual(new Set(modules), new Set(["vscode"]));
});

test("the package holds the licences of puz and of the bundled code", () => {
  assert.equal(packaged("LICENSE.txt"), readFileSync("../../LICENSE", "utf8"));
  assert.match(packaged("dist/notices.txt"), /==== vscode-languageclient ====\s+Copyright/);
});

test("the extension has the version of the crate", () => {
  const stated = /^version = "(.*)"/m.exec(readFileSync("../../Cargo.toml", "utf8"));
  assert.equal(manifest.version, stated?.[1]);
});

test("the lock file records no download address", () => {
  assert.doesNotMatch(readFileSync("package-lock.json", "utf8"), /"resolved"/);
});
