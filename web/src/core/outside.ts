// What the core asks of its worker. The binding imports these functions by name.
//
// A worker gets no messages while the core runs, and a static host cannot give it shared memory. So
// the page holds it by a *leash*: the URL of an empty blob, which the page revokes to say "stop".

import type { Bytes, Emission, FromWorker } from "./messages.ts";

/** The milliseconds between two batches of output, and between two looks at the leash. */
const BATCH_PERIOD = 30;
const LEASH_PERIOD = 150;

/**
 * After a pause, so many batches go out without waiting. What waits is not seen during an operation
 * that never looks up, and is lost if that is stopped by force.
 */
const BURST = 20;

/** Code that emits more in one period is held back, or the page would fall behind for good. */
const LARGEST_BATCH = 50;

/** What is fetched only when it is needed. */
interface Sources {
  fonts: string[];
  latePart: string;
  /** The exports of the running core, which its late part imports. */
  early: WebAssembly.ModuleImports;
}

let sources: Sources;
let leash = "";
/** A worker that cannot read the page's blobs, as in a page from disk, is stopped by force. */
let hasLeash: boolean | undefined;
let leashChecked = 0;
let isStopped = false;
let batch: Emission[] = [];
let batchDue = 0;
let filesRead = new Set<string>();

export let panic: string | undefined;

export function post(message: FromWorker): void {
  self.postMessage(message);
}

export function setSources(given: Sources): void {
  sources = given;
}

export function beginCall(url: string): void {
  leash = url;
  hasLeash ??= self.origin !== "null" && fetchAtOnce(url) !== undefined;
  leashChecked = milliseconds();
  isStopped = false;
  batchDue = -Infinity;
  filesRead = new Set();
}

export function sendBatch(): void {
  if (batch.length > 0) {
    post({ type: "emitted", emissions: batch });
    batch = [];
    batchDue = Math.max(batchDue, milliseconds() - BURST * BATCH_PERIOD) + BATCH_PERIOD;
  }
}

function sendBatchIfDue(now: number): void {
  if (now >= batchDue) sendBatch();
}

function fetchAtOnce(url: string): ArrayBuffer | undefined {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch {
    return undefined;
  }
  return request.status === 200 ? (request.response as ArrayBuffer) : undefined;
}

export function emit(emission: Emission): void {
  const last = batch.at(-1);
  if (last?.type === "text" && emission.type === "text") last.text += `\n${emission.text}`;
  else if (last?.type === "progress" && emission.type === "progress") last.report = emission.report;
  else batch.push(emission);

  do sendBatchIfDue(milliseconds());
  while (batch.length >= LARGEST_BATCH);
}

export function emitText(text: string): void {
  emit({ type: "text", text });
}

export function emitFile(name: string, view: Bytes): void {
  emit({ type: "file", name, bytes: view.slice() });
}

export function noteRead(name: string): void {
  if (!filesRead.has(name)) emit({ type: "read", name });
  filesRead.add(name);
}

export function milliseconds(): number {
  return performance.now();
}

export function shouldStop(): boolean {
  const now = milliseconds();
  sendBatchIfDue(now);
  if (hasLeash && !isStopped && now - leashChecked >= LEASH_PERIOD) {
    isStopped = fetchAtOnce(leash) === undefined;
    leashChecked = milliseconds();
  }
  return isStopped;
}

export function fontFile(index: number): Bytes {
  return new Uint8Array(fetchAtOnce(sources.fonts[index] ?? "") ?? new ArrayBuffer());
}

/** See `pack/split.rs`. If it cannot be fetched, that is a `CompileError`. */
export function loadLatePart(): void {
  const module = new WebAssembly.Module(fetchAtOnce(sources.latePart) ?? new ArrayBuffer());
  new WebAssembly.Instance(module, { early: sources.early });
}

export function notePanic(message: string): void {
  panic = message;
}
