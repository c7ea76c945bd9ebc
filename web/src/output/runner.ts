// Runs a script and the entries after it in a worker of their own, and shows their output.

import type { Code, Ending, Puzzle } from "../../generated/puz.js";
import { CoreClient, CoreError } from "../core/client.ts";
import type { Disk } from "../core/disk.ts";
import type { Emission } from "../core/messages.ts";
import { LAST_ENTRY } from "../core/names.ts";
import { html } from "../dom.ts";
import { readEntry } from "./commands.ts";
import "./output.css";
import { ask } from "./question.ts";
import { Section, type SectionActions } from "./section.ts";
import { Status } from "./status.ts";

/** All that it takes to make the session again. */
export interface History {
  /** The script, and then the entries that worked. */
  steps: Code[];
  filesRead: Set<string>;
}

/** It fires "change" when it starts and when it ends a piece of code. */
export class Runner extends EventTarget {
  readonly element = html("div", { class: "output" });
  readonly status = new Status();
  readonly core: CoreClient;

  /** The script that was last started, while its session lasts. */
  script: string | undefined;
  history: History = { steps: [], filesRead: new Set() };
  variables: string[] = [];

  #shownPuzzles: Puzzle[] = [];
  #declaredPuzzles: Puzzle[] = [];
  /** What `:play` has played, until the next entry takes its variable. */
  #playedPuzzles: Puzzle[] = [];
  #session = new AbortController();
  #section: Section | undefined;
  #stop: AbortController | undefined;
  /** The worker may then hold much memory, which only its end gives back. */
  #hasHitLimit = false;
  #work: Promise<unknown> = Promise.resolve();
  /** How many pieces of code are running or waiting. */
  #unfinished = 0;
  #stops = 0;

  constructor(
    private readonly actions: SectionActions,
    disk?: Disk,
  ) {
    super();
    this.core = new CoreClient(disk);
    this.core.onEmissions = (emissions) => this.#show(emissions);
    this.core.onSessionEnd = () => {
      this.script = undefined;
      this.#forgetSession();
    };
  }

  get isBusy(): boolean {
    return this.#unfinished > 0;
  }

  /** It is aborted when the present variables and puzzles are gone. */
  get sessionEnd(): AbortSignal {
    return this.#session.signal;
  }

  /** Settles when all that has been started so far has ended. */
  get idle(): Promise<unknown> {
    return this.#work;
  }

  /** What can be played now: first those in variables, and then those in pictures. */
  get puzzles(): Puzzle[] {
    return [...this.#playedPuzzles, ...this.#declaredPuzzles, ...this.#shownPuzzles];
  }

  /**
   * Runs a script in a new session, in place of whatever is running. With `isPlain`, pictures and
   * tables are drawn in characters. Gives whether it worked.
   */
  run(text: string, isPlain = false): Promise<boolean> {
    if (this.isBusy || this.#hasHitLimit) this.core.reset();
    this.script = text;
    this.#hasHitLimit = false;
    this.stop();
    return this.#inTurn(() => {
      this.element.replaceChildren();
      this.#forgetSession();
      return this.#perform(text, (code) => this.core.call("run", code, isPlain));
    });
  }

  /** Runs an entry of the REPL, after what is running. */
  async enter(line: string): Promise<void> {
    const entry = readEntry(line);
    const hasWorked = await this.#inTurn(async () => {
      if (this.history.steps.length === 0) this.history.steps.push({ text: "", answers: [] });
      this.element.append(html("pre", { class: "entry" }, line));

      if (entry instanceof CoreError) {
        this.status.begin();
        this.#fail(this.#newSection(), entry);
        return false;
      }
      return this.#perform(entry.code, (code) => this.core.call("enter", code));
    });

    if (hasWorked && !(entry instanceof CoreError) && entry.isPlay) {
      const puzzle: Puzzle = {
        id: { type: "variable", name: LAST_ENTRY },
        description: entry.code,
      };
      this.#playedPuzzles = [puzzle];
      this.actions.play(puzzle);
    }
  }

  /** Ends the session, for a script that waits to be run. */
  clear(): void {
    this.core.reset();
    this.stop();
    void this.#inTurn(() => {
      this.element.replaceChildren(html("p", { class: "gap" }, "Press Run to run this script."));
      this.status.clear();
      return true;
    });
  }

  /** Ends the code that is running, and drops what waits. */
  stop(): void {
    this.#stops += 1;
    this.#stop?.abort();
    this.core.stop();
  }

  #inTurn(work: () => boolean | Promise<boolean>): Promise<boolean> {
    const stops = this.#stops;
    const done = this.#work
      .then(() => stops === this.#stops && work())
      .finally(() => {
        this.#unfinished -= 1;
        this.dispatchEvent(new Event("change"));
      });
    this.#unfinished += 1;
    this.#work = done;
    return done;
  }

  async #perform(text: string, call: (code: Code) => Promise<Ending>): Promise<boolean> {
    const stop = new AbortController();
    this.#stop = stop;
    this.dispatchEvent(new Event("change"));
    this.status.begin();

    const code: Code = { text, answers: [] };
    let section = this.#newSection();
    try {
      let ending = await call(code);
      while (ending.type === "waiting") {
        code.answers.push(await ask(section.element, ending.prompt, stop.signal));
        if (stop.signal.aborted) throw CoreError.stopped();
        section.element.remove();
        section = this.#newSection();
        ending = await call(code);
      }
      this.#succeed(section, code, ending);
      return true;
    } catch (error) {
      if (!(error instanceof CoreError)) throw error;
      this.#fail(section, error);
      return false;
    } finally {
      this.#section = undefined;
      this.#stop = undefined;
    }
  }

  #succeed(section: Section, code: Code, ending: Extract<Ending, { type: "done" }>): void {
    const known = new Set(this.#declaredPuzzles.map((puzzle) => JSON.stringify(puzzle)));
    section.addPuzzles(ending.puzzles.filter((puzzle) => !known.has(JSON.stringify(puzzle))));

    this.history.steps.push(code);
    this.variables = ending.variables;
    this.#declaredPuzzles = ending.puzzles;
    this.#playedPuzzles = [];
    this.#shownPuzzles.push(...section.shownPuzzles);
    this.status.end("Done");
  }

  #fail(section: Section, error: CoreError): void {
    this.#hasHitLimit ||= error.failure.kind === "limit";
    section.addError(error);
    this.status.end(error.failure.kind === "interrupted" ? "Stopped" : "Failed");
  }

  #forgetSession(): void {
    this.history = { steps: [], filesRead: new Set() };
    this.variables = [];
    this.#shownPuzzles = [];
    this.#declaredPuzzles = [];
    this.#playedPuzzles = [];
    this.#session.abort();
    this.#session = new AbortController();
  }

  #newSection(): Section {
    this.#section = new Section(this.actions, this.sessionEnd);
    this.element.append(this.#section.element);
    return this.#section;
  }

  #show(emissions: Emission[]): void {
    for (const emission of emissions) {
      if (emission.type === "progress") this.status.report(emission.report);
      else if (emission.type === "read") this.history.filesRead.add(emission.name);
      else this.#section?.add(emission);
    }
  }
}
