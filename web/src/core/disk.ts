import type { Bytes } from "./messages.ts";

/** The files that scripts can read and have saved. The page has them, so they outlive a worker. */
export class Disk extends EventTarget {
  readonly #own = new Map<string, Bytes>();
  /** During the visit of a link, these stand in place of the person's own. */
  #lent: Map<string, Bytes> | undefined;
  /** Goes up with each change that the worker has not made itself. */
  revision = 0;

  get files(): ReadonlyMap<string, Bytes> {
    return this.#lent ?? this.#own;
  }

  /** For a file that the person gives. It outlasts a loan. */
  put(name: string, bytes: Bytes): void {
    this.#own.set(name, bytes);
    this.#lent?.set(name, bytes);
    this.#revise();
  }

  remove(name: string): void {
    if (!this.isLent(name)) this.#own.delete(name);
    this.#lent?.delete(name);
    this.#revise();
  }

  /** For a file that a script has saved. */
  noteSaved(name: string, bytes: Bytes): void {
    (this.#lent ?? this.#own).set(name, bytes);
    this.dispatchEvent(new Event("change"));
  }

  /** Puts a link's files in place of all others, or without any ends the loan. */
  lend(files: ReadonlyMap<string, Bytes> | undefined): void {
    if (!files && !this.#lent) return;
    this.#lent = files && new Map(files);
    this.#revise();
  }

  /** Whether the file ends with the loan. */
  isLent(name: string): boolean {
    return this.files.get(name) !== this.#own.get(name);
  }

  /** Ends the loan, and keeps those of its files whose names are free. Gives what undoes that. */
  keepLent(): () => void {
    const lent = this.#lent;
    const kept = [...(lent ?? [])].filter(([name]) => !this.#own.has(name));
    for (const [name, bytes] of kept) this.#own.set(name, bytes);
    this.lend(undefined);

    return () => {
      for (const [name, bytes] of kept) if (this.#own.get(name) === bytes) this.#own.delete(name);
      this.lend(lent);
    };
  }

  #revise(): void {
    this.revision += 1;
    this.dispatchEvent(new Event("change"));
  }
}
