// What CodeMirror must know of the language to indent it and to comment it out.

import { type IndentContext, indentOnInput, indentService, indentUnit } from "@codemirror/language";
import { EditorState, type Extension } from "@codemirror/state";

/** The characters that are searched for the line before. */
const REACH = 2000;

/** One step more than the line before if that opens a bracket, and one less for a closer. */
function indentation(context: IndentContext, pos: number): number {
  const before = context.state.sliceDoc(Math.max(0, pos - REACH), pos).trimEnd();
  const previous = before.slice(before.lastIndexOf("\n") + 1);
  const opens = /^[^#]*[([{]\s*(#.*)?$|["'][^#]*[([{]$/.test(previous);
  const closes = /^\s*[)\]}]/.test(context.textAfterPos(pos));

  const column = context.countColumn(previous, Math.max(0, previous.search(/\S/)));
  return Math.max(0, column + context.unit * (Number(opens) - Number(closes)));
}

const language = { commentTokens: { line: "#" }, indentOnInput: /^\s*[)\]}]$/ };

export const layout: Extension = [
  EditorState.languageData.of(() => [language]),
  indentUnit.of("    "),
  indentService.of(indentation),
  indentOnInput(),
];
