import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";
import { packaged } from "./packaged.ts";

await oniguruma.loadWASM(readFileSync("node_modules/vscode-oniguruma/release/onig.wasm"));
const source = textmate.parseRawGrammar(packaged("dist/puz.tmLanguage.json"), "grammar.json");
const registry = new textmate.Registry({
  onigLib: Promise.resolve(oniguruma),
  loadGrammar: () => Promise.resolve(source),
});
const grammar = (await registry.loadGrammar("source.puz")) ?? assert.fail("no grammar");

/** Each piece of the line that has a scope, after its innermost scope. */
function scopes(line: string): string[] {
  const { tokens } = grammar.tokenizeLine(line, textmate.INITIAL);
  return tokens.flatMap(({ startIndex, endIndex, scopes: [, ...inner] }) => {
    const scope = inner.at(-1)?.replace(/\.puz$/, "");
    return scope === undefined ? [] : `${scope} ${line.slice(startIndex, endIndex)}`;
  });
}

test("a declaration has its kind, name, fields and rows", () => {
  assert.deepEqual(scopes("board größe { size: 8x8; |.#.| } # wide"), [
    "storage.type board",
    "entity.name.type größe",
    "variable.parameter size",
    "constant.numeric 8x8",
    "string.unquoted.row |.#.|",
    "comment.line.number-sign # wide",
  ]);
});

test("a string holds escapes and code, but no comment", () => {
  assert.deepEqual(scopes(String.raw`"#\n{len(none)}"`), [
    'string.quoted.double "',
    "string.quoted.double #",
    String.raw`constant.character.escape \n`,
    "punctuation.section.embedded {",
    "support.function len",
    "meta.embedded.line (",
    "constant.language none",
    "meta.embedded.line )",
    "punctuation.section.embedded }",
    'string.quoted.double "',
  ]);
});

test("no example leaves a string or a brace open", () => {
  const names = readdirSync("../../examples").filter((name) => name.endsWith(".puz"));
  assert.ok(names.length > 0);
  for (const name of names) {
    let state = textmate.INITIAL;
    for (const line of readFileSync(`../../examples/${name}`, "utf8").split("\n")) {
      state = grammar.tokenizeLine(line, state).ruleStack;
    }
    assert.equal(state.depth, 1, name);
  }
});
