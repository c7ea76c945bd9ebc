// Asks the core about code, in a worker that runs no script and so is never busy for long.

import type { Text } from "@codemirror/state";
import type { Core } from "../../generated/puz.js";
import { CoreClient, CoreError } from "../core/client.ts";

/** A longer text is only edited. */
export const MOST_CHARACTERS = 200_000;

type Question = "highlight" | "problems" | "complete" | "hover" | "isUnfinished";

/** The session's names, which completion offers and which hide builtins. */
export type Variables = () => string[];

let core: CoreClient | undefined;

/** Gives nothing if the worker cannot start or has crashed. The next question starts another. */
export async function ask<Q extends Question>(
  question: Q,
  ...values: Parameters<Core[Q]>
): Promise<ReturnType<Core[Q]> | undefined> {
  core ??= new CoreClient();
  try {
    return await core.call(question, ...values);
  } catch (error) {
    if (error instanceof CoreError) return undefined;
    throw error;
  }
}

/** Puts one question at a time. One that is overtaken while it waits is never put. */
export class Inquiry {
  #running: Promise<unknown> = Promise.resolve();
  #turn = 0;

  /** Gives nothing for a text that is too long, either. */
  about<T>(text: Text, question: (code: string) => Promise<T>): Promise<T | undefined> {
    const turn = ++this.#turn;
    const answer = this.#running.then(() => {
      const isWanted = turn === this.#turn && text.length <= MOST_CHARACTERS;
      return isWanted ? question(text.toString()) : undefined;
    });
    this.#running = answer;
    return answer;
  }
}
