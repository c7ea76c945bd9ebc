import type { Bytes } from "./messages.ts";

/** The files that scripts can read and have saved. The page has them, so they outlive a worker. */
export class Disk extends EventTarget {
  readonly #files = new Map<string, Bytes>();
  /** For the name of each lent file, the person's own file that it hides, if there is one. */
  readonly #hidden = new Map<string, Bytes | undefined>();
  /** Goes up with each change that the worker has not made itself. */
  revision = 0;

  get files(): ReadonlyMap<string, Bytes> {
    return this.#files;
  }

  put(name: string, bytes: Bytes): void {
    this.revision += 1;
    this.#hidden.delete(name);
    this.noteSaved(name, bytes);
  }

  remove(name: string): void {
    this.revision += 1;
    this.#files.delete(name);
    this.dispatchEvent(new Event("change"));
  }

  /** Adds a link's files until the next loan, which brings back those that they hide. */
  lend(files: ReadonlyMap<string, Bytes>): void {
    for (const [name, own] of [...this.#hidden]) {
      this.#hidden.delete(name);
      if (own) this.put(name, own);
      else this.remove(name);
    }
    for (const [name, bytes] of files) {
      const own = this.#files.get(name);
      this.put(name, bytes);
      this.#hidden.set(name, own);
    }
  }

  isLent(name: string): boolean {
    return this.#hidden.has(name);
  }

  /** Makes the lent files the person's own, but for those that hide one. */
  keepLent(): void {
    for (const [name, own] of this.#hidden) if (!own) this.#hidden.delete(name);
  }

  /** For a file that a script has saved. */
  noteSaved(name: string, bytes: Bytes): void {
    this.#files.set(name, bytes);
    this.dispatchEvent(new Event("change"));
  }
}
