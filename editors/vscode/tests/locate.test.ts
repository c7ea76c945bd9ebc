import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, relative } from "node:path";
import { after, test } from "node:test";
import { locate, type Places } from "../src/locate.ts";

const root = mkdtempSync(join(tmpdir(), "puz-"));
after(() => {
  rmSync(root, { recursive: true });
});

for (const folder of ["bin", "text", "folder/puz"])
  mkdirSync(join(root, folder), { recursive: true });
const program = join(root, "bin/puz");
writeFileSync(program, "", { mode: 0o755 });
writeFileSync(join(root, "text/puz"), "", { mode: 0o644 });

const nowhere: Places = { searchPath: "", home: join(root, "none"), project: undefined };

test("a name is the first program of that name on the PATH", () => {
  const folders = ["none", "text", "folder", "bin"].map((folder) => join(root, folder));
  const places = { ...nowhere, searchPath: folders.join(delimiter) };
  assert.equal(locate("puz", places), program);
  assert.equal(locate("other", places), undefined);
});

test("a name is never sought from the working directory or in the project", () => {
  const project = join(root, "bin");
  assert.equal(
    locate("puz", { ...nowhere, project, searchPath: relative(".", project) }),
    undefined,
  );
});

test("a path starts at the root, the home folder or the project", () => {
  assert.equal(locate(program, nowhere), program);
  assert.equal(locate("~/bin/puz", { ...nowhere, home: root }), program);
  assert.equal(locate("bin/puz", { ...nowhere, project: root }), program);
});

test("a relative path names nothing without a project", () => {
  assert.equal(locate(relative(".", program), nowhere), undefined);
});
