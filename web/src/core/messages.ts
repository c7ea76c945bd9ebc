// What passes between the page and a worker.

import type { Core, Failure, Shown } from "../../generated/puz.js";

export type Bytes = Uint8Array<ArrayBuffer>;

export type Method = Exclude<Extract<keyof Core, string>, "free">;

/** Something that running code has shown or done. A text is whole lines, without the last end. */
export type Emission =
  | Shown
  | { type: "text"; text: string }
  | { type: "file"; name: string; bytes: Bytes }
  | { type: "read"; name: string };

export type ToWorker =
  | { type: "start"; module: WebAssembly.Module; fonts: string[]; latePart: string }
  | { type: "call"; method: Method; values: unknown[]; leash: string };

export type FromWorker =
  | { type: "emitted"; emissions: Emission[] }
  | { type: "returned"; value: unknown }
  | { type: "failed"; failure: Failure }
  /** The core has trapped, and cannot be used again. */
  | { type: "crashed"; failure: Failure };
