// The scripts in the browser's storage: the draft, and those that are kept beside it.

import { forget, recall, remember, storedKeys } from "../../storage.ts";

export const DRAFT = "puz.draft";
const KEPT = "puz.kept.";

/** `docs/formats.md` has the stored form. */
export interface Sheet {
  title: string;
  text: string;
  /** Whether this very text last ran quickly and well, so that it may run unasked. */
  isQuick: boolean;
}

export interface KeptSheet extends Sheet {
  key: string;
  /** When it was last stored, in milliseconds since 1970. */
  time: number;
}

/** For a kept script. */
export function newKey(): string {
  return KEPT + crypto.getRandomValues(new Uint32Array(2)).join("-");
}

/** What is no record is taken for the text itself, so that nothing is lost. */
function parse(key: string, stored: string): KeptSheet {
  let fields: Record<string, unknown> = {};
  try {
    fields = { ...(JSON.parse(stored) as object) };
  } catch {
    // It has no fields.
  }
  const { title, text, isQuick, time } = fields;
  return {
    key,
    title: typeof title === "string" ? title : "Untitled",
    text: typeof text === "string" ? text : stored,
    isQuick: isQuick === true,
    time: typeof time === "number" ? time : 0,
  };
}

/** It fires "change" with each write. */
export class Shelf extends EventTarget {
  /** The records that the storage has refused. They last as long as the page. */
  readonly #unstored = new Map<string, string>();
  /** The text under each key when this tab last took it out or put it in. */
  readonly #seen = new Map<string, string | undefined>();

  get hasUnstoredWork(): boolean {
    return this.#unstored.size > 0;
  }

  /** The newest first. */
  get kept(): KeptSheet[] {
    const keys = [...new Set([...storedKeys(), ...this.#unstored.keys()])];
    const sheets = keys.flatMap((key) => (key.startsWith(KEPT) ? (this.peek(key) ?? []) : []));
    return sheets.sort((a, b) => b.time - a.time);
  }

  /** Whether what was last put there will outlast the page. */
  isStored(key: string): boolean {
    return !this.#unstored.has(key);
  }

  peek(key: string): KeptSheet | undefined {
    const record = this.#unstored.get(key) ?? recall(key);
    return record === undefined ? undefined : parse(key, record);
  }

  /** For a sheet that this tab goes on to work on. */
  take(key: string): Sheet | undefined {
    this.#seen.set(key, this.#storedText(key));
    return this.peek(key);
  }

  /** A text that another tab has put there unseen is kept under a new key. */
  put(key: string, { title, text, isQuick }: Sheet): void {
    const present = this.#storedText(key);
    if (present !== undefined && present !== text && present !== this.#seen.get(key)) {
      this.keep("From another tab", present);
    }

    const record = JSON.stringify({ version: 1, title, text, isQuick, time: Date.now() });
    const isStored = remember(key, record);
    if (isStored) this.#unstored.delete(key);
    else this.#unstored.set(key, record);
    this.#seen.set(key, isStored ? text : present);
    this.dispatchEvent(new Event("change"));
  }

  /** Gives the key. */
  keep(title: string, text: string): string {
    const key = newKey();
    this.put(key, { title, text, isQuick: false });
    return key;
  }

  remove(key: string): void {
    forget(key);
    this.#unstored.delete(key);
    this.dispatchEvent(new Event("change"));
  }

  #storedText(key: string): string | undefined {
    const record = recall(key);
    return record === undefined ? undefined : parse(key, record).text;
  }
}
