// What a link holds: a line of JSON, and then the bytes of its files.

import type { Code, PuzzleId } from "../../../generated/puz.js";
import type { Bytes } from "../../core/messages.ts";
import { type Kind, LARGEST_LINK, LinkError, readFragment, writeFragment } from "./fragment.ts";

export type Files = ReadonlyMap<string, Bytes>;

export interface SharedScript {
  script: string;
  files: Files;
}

/** A picture goes by its place among the playable ones, since failed entries use up numbers. */
export type Choice = Exclude<PuzzleId, { type: "shown" }> | { type: "picture"; index: number };

export type Recipe =
  { type: "saved"; kind: string; json: string } | { type: "coded"; steps: Code[]; choice: Choice };

/** A puzzle that is set for pupils. */
export interface Assignment {
  title: string;
  task: string;
  puzzle: Recipe;
  files: Files;
}

/** Chromium opens no address of more than 2 MiB. */
const LONGEST_ADDRESS = 2_000_000;

export function contentOf({ files, ...fields }: SharedScript | Assignment): Blob {
  const listed = [...files].map(([name, bytes]) => ({ name, size: bytes.length }));
  const line = JSON.stringify({ ...fields, files: listed });
  return new Blob([line, "\n", ...files.values()]);
}

/** The whole address. It fails only with a `LinkError`. */
export async function linkTo(shared: SharedScript | Assignment): Promise<string> {
  const kind: Kind = "script" in shared ? "script" : "puzzle";
  const content = contentOf(shared);
  if (content.size > LARGEST_LINK) throw new LinkError("unwieldy");

  const link = `${location.origin}${location.pathname}#${await writeFragment(kind, content)}`;
  if (link.length > LONGEST_ADDRESS) throw new LinkError("unwieldy");
  return link;
}

export async function readScript(fragment: string): Promise<SharedScript> {
  const [fields, files] = split(await readFragment(fragment, LARGEST_LINK));
  return { script: text(fields.script), files };
}

export async function readAssignment(fragment: string, most = LARGEST_LINK): Promise<Assignment> {
  const [fields, files] = split(await readFragment(fragment, most));
  const puzzle = recipe(record(fields.puzzle));
  return { title: text(fields.title), task: text(fields.task), puzzle, files };
}

type Fields = Record<string, unknown>;

function split(content: Bytes): [Fields, Files] {
  let end = content.indexOf("\n".charCodeAt(0)) + 1;
  const fields = record(parse(new TextDecoder().decode(content.subarray(0, end))));

  const files = new Map<string, Bytes>();
  for (const { name, size } of list(fields.files).map(record)) {
    const start = end;
    end += count(size);
    if (end > content.length) damaged();
    files.set(text(name), content.slice(start, end));
  }
  return [fields, files];
}

function recipe({ type, kind, json, steps, choice: chosen }: Fields): Recipe {
  if (type === "saved" && (kind === "board" || kind === "pegs" || kind === "spots")) {
    return { type, kind, json: text(json) };
  }
  if (type !== "coded") damaged();
  return { type, steps: list(steps).map(record).map(code), choice: choice(record(chosen)) };
}

function code(fields: Fields): Code {
  const answers = list(fields.answers).map((line) => (line === null ? undefined : text(line)));
  return { text: text(fields.text), answers };
}

function choice({ type, name, index }: Fields): Choice {
  if (type === "variable") return { type, name: text(name) };
  if (type === "picture") return { type, index: count(index) };
  return type === "last" ? { type } : damaged();
}

function parse(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    damaged();
  }
}

function record(value: unknown): Fields {
  return typeof value === "object" && value !== null ? (value as Fields) : damaged();
}

function list(value: unknown): unknown[] {
  return Array.isArray(value) ? value : damaged();
}

function text(value: unknown): string {
  return typeof value === "string" ? value : damaged();
}

function count(value: unknown): number {
  return typeof value === "number" && Number.isInteger(value) && value >= 0 ? value : damaged();
}

function damaged(): never {
  throw new LinkError("damaged");
}
