// Runs the core, one call at a time.

import { Core, type Failure, initSync } from "../../generated/puz.js";
import type { FromWorker, Method, ToWorker } from "./messages.ts";
import { beginCall, panic, post, sendBatch, setSources } from "./outside.ts";

let core: Record<Method, (...values: never[]) => unknown>;

/** Why the core has ended in the middle of a call. */
function crash(error: Error): Failure {
  if (error instanceof WebAssembly.CompileError) {
    const hint = "check the connection, or reload the page";
    return { kind: "io", message: "cannot load the rest of puz from this site", hint };
  }
  // Firefox has a class of its own for a full stack.
  if (error instanceof RangeError || error.name === "InternalError") {
    const message = "calls or values are nested more deeply than this browser allows";
    return { kind: "limit", message, hint: "the `puz` command has more room" };
  }
  // Rust traps without a panic only when an allocation fails.
  if (error instanceof WebAssembly.RuntimeError && panic === undefined) {
    const hint = "the `puz` command can use all of a computer's memory";
    return { kind: "limit", message: "out of memory: the browser gives no more", hint };
  }
  return { kind: "internal", message: `puz has a bug: ${panic ?? String(error)}` };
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
