import type { Bytes } from "./messages.ts";

/** The files that scripts can read and have saved. The page has them, so they outlive a worker. */
export class Disk extends EventTarget {
  readonly #files = new Map<string, Bytes>();
  /** The names of the files that the person has given. */
  readonly #given = new Set<string>();
  /** During a loan: for the name of each lent file, the person's own that it hides, if any. */
  #hidden: Map<string, Bytes | undefined> | undefined;
  /** Goes up with each change that the worker has not made itself. */
  revision = 0;

  get files(): ReadonlyMap<string, Bytes> {
    return this.#files;
  }

  put(name: string, bytes: Bytes): void {
    this.revision += 1;
    this.#hidden?.delete(name);
    this.#given.add(name);
    this.#set(name, bytes);
  }

  remove(name: string): void {
    this.revision += 1;
    if (!this.isLent(name)) this.#given.delete(name);
    this.#set(name, undefined);
  }

  /** For a file that a script has saved. */
  noteSaved(name: string, bytes: Bytes): void {
    if (this.#given.has(name)) this.#hide(name);
    this.#set(name, bytes);
  }

  /**
   * Adds the files of a visited script, or without any ends the loan. During it, they and what the
   * script saves only hide the files that the person has given.
   */
  lend(files: ReadonlyMap<string, Bytes> | undefined): void {
    if (this.#hidden?.size || files?.size) this.revision += 1;
    for (const [name, own] of this.#hidden ?? []) this.#set(name, own);
    this.#hidden = files && new Map();
    for (const [name, bytes] of files ?? []) {
      this.#hide(name);
      this.#set(name, bytes);
    }
  }

  isLent(name: string): boolean {
    return this.#hidden?.has(name) ?? false;
  }

  /** Ends the loan, and keeps those of its files that hide none. */
  keepLent(): void {
    for (const [name, own] of this.#hidden ?? []) if (!own) this.#hidden?.delete(name);
    this.lend(undefined);
  }

  #hide(name: string): void {
    if (!this.isLent(name)) this.#hidden?.set(name, this.#files.get(name));
  }

  #set(name: string, bytes: Bytes | undefined): void {
    if (bytes) this.#files.set(name, bytes);
    else this.#files.delete(name);
    this.dispatchEvent(new Event("change"));
  }
}
