/** The entries of the REPL line, for the arrow keys to walk through. */
export class EntryHistory {
  readonly #entries: string[] = [];
  /** That of the entry being shown, or their number for the one being written. */
  #index = 0;
  #unsent = "";

  add(entry: string): void {
    if (entry !== this.#entries.at(-1)) this.#entries.push(entry);
    this.#index = this.#entries.length;
  }

  /** The text to show in place of `shown`, or nothing at either end. */
  step(direction: -1 | 1, shown: string): string | undefined {
    const index = this.#index + direction;
    if (index < 0 || index > this.#entries.length) return undefined;
    if (this.#index === this.#entries.length) this.#unsent = shown;
    this.#index = index;
    return this.#entries[index] ?? this.#unsent;
  }
}
