// The page's side of a worker that runs the core.

import type { Core, Failure } from "../../generated/puz.js";
import { loadAssets } from "./assets.ts";
import { Disk } from "./disk.ts";
import type { Emission, FromWorker, Method, ToWorker } from "./messages.ts";
import CoreWorker from "./worker.ts?worker&inline";

/** The milliseconds that code gets to stop by itself, which keeps the session. */
const GRACE = 500;

const STOPPED: Failure = { kind: "interrupted", message: "interrupted" };

/** Why a call failed. */
export class CoreError extends Error {
  constructor(
    readonly failure: Failure,
    /** Whether the worker had to be replaced, so that variables and plays are gone. */
    readonly endedSession = false,
  ) {
    super(failure.message);
  }

  static stopped(): CoreError {
    return new CoreError(STOPPED);
  }
}

interface Call {
  method: Method;
  values: unknown[];
  resolve: (value: unknown) => void;
  reject: (error: CoreError) => void;
}

/** Calls run one after the other. The worker starts with the first. */
export class CoreClient {
  onEmissions: (emissions: Emission[]) => void = () => undefined;
  /** The worker has ended, and its variables, puzzles and play with it. */
  onSessionEnd: () => void = () => undefined;

  #worker: Worker | undefined;
  #waiting: Call[] = [];
  #running: Call | undefined;
  #isStarting = false;
  #leash = URL.createObjectURL(new Blob());
  #graceTimer: number | undefined;
  #diskRevision: number | undefined;

  constructor(readonly disk = new Disk()) {}

  /** Calls a method of the binding's `Core`. It fails only with a `CoreError`. */
  call<M extends Method>(method: M, ...values: Parameters<Core[M]>): Promise<ReturnType<Core[M]>> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ method, values, resolve: resolve as Call["resolve"], reject });
      this.#next();
    });
  }

  /** Ends the running call, by force if it must, and drops those that wait. */
  stop(): void {
    this.#dropWaiting(CoreError.stopped());
    if (this.#running && this.#graceTimer === undefined) {
      URL.revokeObjectURL(this.#leash);
      this.#leash = URL.createObjectURL(new Blob());
      this.#graceTimer = window.setTimeout(() => this.#endWorker(STOPPED), GRACE);
    }
  }

  /** Ends the worker at once, which is the only way to give its memory back. */
  reset(): void {
    this.#endWorker(STOPPED);
  }

  #next(): void {
    if (this.#running || this.#waiting.length === 0) return;
    if (!this.#worker) {
      if (!this.#isStarting) void this.#start();
      return;
    }

    if (this.#diskRevision !== this.disk.revision) this.#queueFiles();
    this.#running = this.#waiting.shift();
    if (this.#running) {
      const { method, values } = this.#running;
      this.#send({ type: "call", method, values, leash: this.#leash });
    }
  }

  async #start(): Promise<void> {
    this.#isStarting = true;
    try {
      const assets = await loadAssets();
      this.#worker = new CoreWorker();
      this.#worker.onmessage = ({ data }: MessageEvent<FromWorker>) => this.#receive(data);
      this.#worker.onerror = ({ message }) => this.#endWorker(cannotStart(message));
      this.#send({ type: "start", ...assets });
    } catch (error) {
      this.#dropWaiting(new CoreError(cannotStart(String(error))));
    }
    this.#isStarting = false;
    this.#next();
  }

  #queueFiles(): void {
    // If one of these fails, so do the calls that wait behind it.
    const unheard = { resolve: () => undefined, reject: () => (this.#diskRevision = undefined) };
    const copies = [...this.disk.files].map((values): Call => ({
      method: "putFile",
      values,
      ...unheard,
    }));
    this.#waiting = [{ method: "clearFiles", values: [], ...unheard }, ...copies, ...this.#waiting];
    this.#diskRevision = this.disk.revision;
  }

  #send(message: ToWorker): void {
    this.#worker?.postMessage(message);
  }

  #receive(message: FromWorker): void {
    switch (message.type) {
      case "emitted":
        for (const emission of message.emissions) {
          if (emission.type === "file") this.disk.noteSaved(emission.name, emission.bytes);
        }
        this.onEmissions(message.emissions);
        return;
      case "returned":
        this.#takeRunning()?.resolve(message.value);
        break;
      case "failed":
        this.#takeRunning()?.reject(new CoreError(message.failure));
        break;
      case "crashed":
        this.#endWorker(message.failure);
    }
    this.#next();
  }

  #takeRunning(): Call | undefined {
    const call = this.#running;
    this.#running = undefined;
    clearTimeout(this.#graceTimer);
    this.#graceTimer = undefined;
    return call;
  }

  #endWorker(failure: Failure): void {
    if (this.#worker) this.#worker.onmessage = null;
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#diskRevision = undefined;

    const error = new CoreError(failure, true);
    this.#takeRunning()?.reject(error);
    this.#dropWaiting(error);
    this.onSessionEnd();
  }

  #dropWaiting(error: CoreError): void {
    for (const call of this.#waiting.splice(0)) call.reject(error);
  }
}

function cannotStart(cause: string): Failure {
  const hint = "check the connection, and try again";
  return { kind: "io", message: `puz cannot start in this browser: ${cause}`, hint };
}
