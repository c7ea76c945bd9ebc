import assert from "node:assert/strict";
import { test } from "node:test";
import configuration from "../language-configuration.json";

test("a word may have the letters of any alphabet", () => {
  const { pattern, flags } = configuration.wordPattern;
  const words = "größe_2.塔(1.5, 1..8, लंबाई)".match(new RegExp(pattern, `${flags}g`));
  assert.deepEqual(words, ["größe_2", "塔", "1.5", "1", "8", "लंबाई"]);
});

test("a line that ends in an open bracket indents the next, unless that is in a comment", () => {
  const indents = new RegExp(configuration.indentationRules.increaseIndentPattern);
  for (const line of ["board b {", "let xs = [ # all", "} else {", `if c == "#" or c == '#' {`]) {
    assert.match(line, indents);
  }
  for (const line of ["f(x)", "# board b {", "f(x) # or g(", 'print("{x} (")']) {
    assert.doesNotMatch(line, indents);
  }
});
