import type { Bytes } from "./messages.ts";

/** The files that scripts can read and have saved. The page has them, so they outlive a worker. */
export class Disk extends EventTarget {
  readonly #files = new Map<string, Bytes>();
  /** Goes up with each change that the worker has not made itself. */
  revision = 0;

  get files(): ReadonlyMap<string, Bytes> {
    return this.#files;
  }

  put(name: string, bytes: Bytes): void {
    this.revision += 1;
    this.noteSaved(name, bytes);
  }

  remove(name: string): void {
    this.revision += 1;
    this.#files.delete(name);
    this.dispatchEvent(new Event("change"));
  }

  /** For a file that a script has saved. */
  noteSaved(name: string, bytes: Bytes): void {
    this.#files.set(name, bytes);
    this.dispatchEvent(new Event("change"));
  }
}
