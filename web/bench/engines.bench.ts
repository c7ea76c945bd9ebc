// Each engine in the page against the command on one thread. The scripts time themselves.

import { readFileSync } from "node:fs";
import { native, project } from "../tests/native.ts";
import { expect, open, output, run, test } from "../tests/support.ts";

const RUNS = 3;

function program(name: string, words: string[] = []): string {
  const text = readFileSync(project(`benches/programs/${name}.puz`), "utf8");
  return text.replaceAll("args()", JSON.stringify(words));
}

const TASKS: Record<string, string> = {
  "fib(32)": program("fib"),
  "10^7 loop turns": program("loop"),
  "12 queens in a script": program("queens"),
  "all states of the 8-puzzle": program("slide", ["3", "3"]),
  "Sprouts, 12 to 17 spots": "print([winner(spots(n)) for n in 12..17])",
  "misère Sprouts, 1 to 10": "print([winner(spots(n, misere: true)) for n in 1..10])",
  "a tour of 1000x1000 with holes": program("holes", ["1000"]),
  "count 7x8 closed": "print(count(board(7, 8), closed: true))",
  "count 5x400 closed": "print(count(board(5, 400), closed: true) % 1000003)",
  "uncrossed 7x7": "print(len(longest_uncrossed(board(7))))",
  "count 15 queens": "print(count(queens(15)))",
  "a hard 20x20 clue puzzle": "print(clue_puzzle(board(20, piece: 'king'), difficulty: 'hard'))",
  "four pegs, all of 14 discs": "print(sum(layers(pegs(4, discs: 14))))",
  "four pegs, all of 16 discs": "print(sum(layers(pegs(4, discs: 16))))",
  "four pegs, a tower of 18": "print(distance(pegs(4, discs: 18), method: 'search'))",
  "five pegs, all of 9 discs": "print(sum(layers(pegs(5, discs: 9))))",
};

interface Timed {
  answer: string;
  seconds: number;
}

function timed(printed: string): Timed {
  const [answer = "", seconds] = printed.split(/^seconds: /m);
  return { answer: answer.trim(), seconds: parseFloat(seconds ?? "") };
}

test("the engines", async ({ browser }) => {
  const rows: Record<string, Record<string, number>> = {};
  for (const [title, task] of Object.entries(TASKS)) {
    const script = `${task}\nprint("seconds:", clock())`;
    let [inCommand, inPage] = [Infinity, Infinity];

    for (let count = 0; count < RUNS; count++) {
      // In a new context the browser has compiled nothing yet.
      const context = await browser.newContext();
      const page = await context.newPage();
      await open(page);
      await run(page, script);
      const ours = timed(await output(page).innerText());
      await context.close();

      const theirs = timed(native(script, "release"));
      expect(ours.answer).toBe(theirs.answer);
      inPage = Math.min(inPage, ours.seconds);
      inCommand = Math.min(inCommand, theirs.seconds);
    }

    const rounded = (number: number): number => Number(number.toPrecision(2));
    rows[title] = {
      command: rounded(inCommand),
      page: rounded(inPage),
      ratio: rounded(inPage / inCommand),
    };
  }
  console.table(rows);
});
