// The text of a link after its `#`. `docs/formats.md` has the format, which must open for good.

import type { Bytes } from "../../core/messages.ts";
import { fromBase64, pack, toBase64, unpack } from "./bytes.ts";

const VERSION = 1;
const KINDS = { script: "s", puzzle: "p" };
export type Kind = keyof typeof KINDS;

/** The most bytes that a link may unpack to. */
export const LARGEST_LINK = 8_000_000;

const PROBLEMS = {
  damaged: "This link is cut off or damaged. Copy the whole of it, or ask for it again.",
  later: "This link was made by a later version of puz. Reload the page while you are online.",
  huge: "This link unpacks to more than 8 MB, which is too large to open.",
  unwieldy: "This is too large for a link. Download it, and send the file.",
};

export class LinkError extends Error {
  constructor(problem: keyof typeof PROBLEMS) {
    super(PROBLEMS[problem]);
  }
}

/** Written `Z0`, `Z1` and `Z2`, so that only letters and digits are left. */
const ESCAPED = "Z+/";

function toLetters(bytes: Bytes): string {
  const base64 = toBase64(bytes).replaceAll("=", "");
  return base64.replace(/[Z+/]/g, (character) => `Z${ESCAPED.indexOf(character)}`);
}

function fromLetters(letters: string): Bytes {
  return fromBase64(letters.replace(/Z([0-2])/g, (_, digit) => ESCAPED.charAt(Number(digit))));
}

/** Takes out what mail and chat programs put in or after a link. */
function tidy(fragment: string): string {
  return fragment
    .replace(/%(?:25)*([0-9a-f]{2})/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)))
    .replace(/[?&].*/s, "")
    .replace(/[^a-z0-9]/gi, "");
}

export function isForPupils(fragment: string): boolean {
  return /^puz\d+([a-z])/.exec(tidy(fragment))?.[1] === KINDS.puzzle;
}

export async function writeFragment(kind: Kind, content: Blob): Promise<string> {
  return `puz${VERSION}${KINDS[kind]}${toLetters(await pack(content))}`;
}

/** It fails only with a `LinkError`. */
export async function readFragment(fragment: string, most: number): Promise<Bytes> {
  const [, version, kind = "", letters = ""] = /^puz(\d+)([a-z])(.*)/.exec(tidy(fragment)) ?? [];
  if (Number(version) > VERSION) throw new LinkError("later");
  if (Number(version) !== VERSION || !Object.values(KINDS).includes(kind)) {
    throw new LinkError("damaged");
  }

  let content;
  try {
    content = await unpack(fromLetters(letters), most);
  } catch {
    throw new LinkError("damaged");
  }
  if (!content) throw new LinkError("huge");
  return content;
}
