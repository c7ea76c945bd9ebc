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
  /** Only what came in a link has these, and it gets no others. */
  files?: Files;
}

export type NewVisit = Omit<Visit, "key"> & { key?: string };

/** The state of an entry. While a link is in the address, it has only the key. */
type Entry = Partial<Visit> | null;

/** Browsers refuse a state that is much larger. */
const LARGEST_ENTRY = 4_000_000;

const LINK_TITLE = "Script from a link";

/** A link's script that is kept with edits has lost its files, but still gets no others. */
export function newVisit({ key = newKey(), title, script, files }: NewVisit): Visit {
  return { key, title, script, files: files ?? (title === LINK_TITLE ? new Map() : undefined) };
}

/** Adds an entry, which without a visit stands for the draft. */
export function goTo(visit?: Visit): void {
  const script = visit && visit.script.length <= LARGEST_ENTRY ? visit.script : undefined;
  const entry: Entry = visit ? { ...visit, script } : null;
  history.pushState(entry, "", location.pathname + location.search);
}

/** The visit of the present entry, if it has one. It fails only with a `LinkError`. */
export async function presentVisit(): Promise<Visit | undefined> {
  const { key = newKey(), title = "", script, files } = (history.state as Entry) ?? {};
  if (!location.hash)
    return script === undefined ? undefined : newVisit({ key, title, script, files });

  history.replaceState({ key } satisfies Entry, "");
  return { key, title: LINK_TITLE, ...(await readScript(location.hash)) };
}
