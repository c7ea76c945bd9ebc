// From a puzzle of the teacher's session to the same puzzle in another.

import type { Code, Puzzle, PuzzleId } from "../../../generated/puz.js";
import { type CoreClient, CoreError } from "../../core/client.ts";
import { LAST_ENTRY } from "../../core/names.ts";
import type { Runner } from "../../output/runner.ts";
import type { Assignment, Choice, Recipe } from "../link/contents.ts";

const SAVED_FILE = "puzzle.json";

function missing(message: string): CoreError {
  return new CoreError({ kind: "value", message });
}

function choiceOf(id: PuzzleId, runner: Runner): Choice {
  if (id.type !== "shown") return id;
  const numbers = runner.puzzles.flatMap(({ id }) => (id.type === "shown" ? [id.number] : []));
  const index = numbers.indexOf(id.number);
  if (index < 0) throw missing("the code that showed this puzzle did not run to its end");
  return { type: "picture", index };
}

/** It fails only with a `CoreError`. */
export async function recipeFor({ id }: Puzzle, runner: Runner): Promise<Recipe> {
  const form = await runner.core.call("puzzleForm", id);
  if (form.type === "saved") return form;
  return { type: "coded", steps: [...runner.history.steps], choice: choiceOf(id, runner) };
}

/** Makes the puzzle in a new core, and shows nothing. It fails only with a `CoreError`. */
export async function makePuzzle(core: CoreClient, { puzzle, files }: Assignment): Promise<Puzzle> {
  for (const [name, bytes] of files) core.disk.put(name, bytes);
  if (puzzle.type === "coded") return replay(core, puzzle.steps, puzzle.choice);

  core.disk.put(SAVED_FILE, new TextEncoder().encode(puzzle.json));
  // As an entry, since a script that shows nothing has its puzzles drawn.
  const steps = ["", `let saved = ${puzzle.kind}(load("${SAVED_FILE}"))`];
  const codes = steps.map((text) => ({ text, answers: [] }));
  return replay(core, codes, { type: "variable", name: "saved" });
}

async function replay(core: CoreClient, steps: Code[], choice: Choice): Promise<Puzzle> {
  const pictured: Puzzle[] = [];
  core.onEmissions = (emissions) => {
    for (const shown of emissions) {
      if (shown.type === "picture" && shown.puzzle !== undefined) {
        pictured.push({ id: { type: "shown", number: shown.puzzle }, description: shown.caption });
      }
    }
  };

  let declared: Puzzle[] = [];
  for (const [index, code] of steps.entries()) {
    const ending = await (index === 0 ? core.call("run", code, false) : core.call("enter", code));
    if (ending.type === "waiting") throw missing("the script asks for more input than before");
    declared = ending.puzzles;
  }

  declared.push({ id: { type: "variable", name: LAST_ENTRY }, description: "" });

  const isChosen = ({ id }: Puzzle): boolean =>
    id.type === "variable" && choice.type === "variable"
      ? id.name === choice.name
      : id.type === choice.type;
  const found = choice.type === "picture" ? pictured[choice.index] : declared.find(isChosen);
  if (!found) throw missing("the script does not make the same puzzle again");
  return found;
}
