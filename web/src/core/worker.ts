// Runs the core, one call at a time.

import { Core, type Failure, initSync } from "../../generated/puz.js";
import type { FromWorker, Method, ToWorker } from "./messages.ts";
import { MissingPart, beginCall, panic, post, sendBatch, setSources } from "./outside.ts";

let core: Record<Method, (...values: never[]) => unknown>;

/** A trap is a panic, a full stack, or an allocation that failed. */
function crash(trap: Error): Failure {
  if (panic !== undefined) {
    return { kind: "internal", message: `puz has a bug: ${panic}` };
  }
  if (trap instanceof MissingPart) {
    const message = "cannot load the rest of puz: this site cannot be reached";
    return { kind: "io", message, hint: "check the connection, or reload the page" };
  }
  // Firefox has a class of its own for this.
  if (trap instanceof RangeError || trap.name === "InternalError") {
    const message = "calls or values are nested more deeply than this browser allows";
    return { kind: "limit", message, hint: "the `puz` command has more room" };
  }
  const message = "out of memory: the browser gives no more";
  return { kind: "limit", message, hint: "the `puz` command can use all of a computer's memory" };
}

function call(method: Method, values: unknown[]): FromWorker {
  try {
    return { type: "returned", value: core[method](...(values as never[])) };
  } catch (thrown) {
    if (thrown instanceof Error) return { type: "crashed", failure: crash(thrown) };
    return { type: "failed", failure: thrown as Failure };
  }
}

self.addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  if (data.type === "start") {
    setSources({ ...data, early: { ...initSync({ module: data.module }) } });
    core = new Core();
    return;
  }

  beginCall(data.leash);
  const ending = call(data.method, data.values);
  sendBatch();
  post(ending);
});
