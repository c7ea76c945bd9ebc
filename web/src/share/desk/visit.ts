// Each visit is an entry of the browser's history, so that Back and a reload find it again.

import { type Files, readScript } from "../link/contents.ts";
import { newKey } from "./shelf.ts";

/** A script that is shown in place of the draft. */
export interface Visit {
  /** Where on the shelf its edits go. */
  key: string;
  title: string;
  /** Before any edit. */
  script: string;
  files: Files;
}

/** The state of an entry. That of a link has no script, which is in the address. */
type Entry = Partial<Omit<Visit, "files">> | null;

/** Browsers refuse a state that is much larger. */
const LARGEST_ENTRY = 4_000_000;

export function newVisit(title: string, script: string, key = newKey()): Visit {
  return { key, title, script, files: new Map() };
}

/** Adds an entry, which without a visit stands for the draft. */
export function goTo(visit?: Visit): void {
  const script = visit && visit.script.length <= LARGEST_ENTRY ? visit.script : undefined;
  const entry: Entry = visit ? { key: visit.key, title: visit.title, script } : null;
  history.pushState(entry, "", location.pathname + location.search);
}

/** The visit of the present entry, if it has one. It fails only with a `LinkError`. */
export async function presentVisit(): Promise<Visit | undefined> {
  const { key = newKey(), title = "", script } = (history.state as Entry) ?? {};
  if (!location.hash) return script === undefined ? undefined : newVisit(title, script, key);

  history.replaceState({ key } satisfies Entry, "");
  return { key, title: "Script from a link", ...(await readScript(location.hash)) };
}
