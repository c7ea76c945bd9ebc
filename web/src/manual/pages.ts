// The pages of the manual, from the files that `puz doc` prints, cut into sections.

import type { MarkedToken } from "marked";
import { lex, plainText } from "../markdown.ts";
import { exampleList, examplePages } from "./examples.ts";

const DOCS = import.meta.glob<string>(["../../../docs/*.md", "!**/{architecture,manual}.md"], {
  query: "?raw",
  import: "default",
  eager: true,
});

/** The order of the guides. A page that is not named here comes last. */
const GUIDES = (
  "web teachers authors researchers language boards clues pegs spots own games tilings sliding " +
  "pictures documents charts marking play installing command-line editors notebooks formats " +
  "limits performance"
).split(" ");

export interface Page {
  /** As links name it, such as `pegs.md` or `hanoi.puz`. */
  file: string;
  title: string;
  /** A list of other pages, which is not searched. */
  isIndex: boolean;
  sections: Section[];
}

/** A heading, and all up to the next one. */
export interface Section {
  page: Page;
  title: string;
  depth: number;
  /** What follows the `#` in a link. For a builtin it is its name. */
  anchor: string;
  isBuiltin: boolean;
  /** The heading comes first. */
  tokens: MarkedToken[];
}

function read(file: string, markdown: string, isIndex = false): Page {
  const page: Page = { file, title: "", isIndex, sections: [] };
  for (const token of lex(markdown)) {
    if (token.type === "heading") {
      const title = plainText(token.tokens);
      const builtin = file === "reference.md" ? /^(\w+)\(/.exec(title)?.[1] : undefined;
      const anchor = builtin ?? slug(title);
      const isBuiltin = builtin !== undefined;
      page.sections.push({ page, title, depth: token.depth, anchor, isBuiltin, tokens: [] });
      page.title ||= title;
    }
    page.sections.at(-1)?.tokens.push(token);
  }
  return page;
}

function slug(title: string): string {
  return title
    .toLowerCase()
    .replace(/[^\p{L}\p{N}_ -]/gu, "")
    .replaceAll(" ", "-");
}

/** Each guide with the titles of its sections. */
function guideList(docs: Page[]): string {
  const rank = ({ file }: Page): number => {
    const index = GUIDES.indexOf(file.replace(/\.md$/, ""));
    return index < 0 ? GUIDES.length : index;
  };
  const guides = docs.filter(({ file }) => file !== "tutorial.md" && file !== "reference.md");
  const items = guides
    .sort((a, b) => rank(a) - rank(b))
    .map(({ file, title, sections }) => {
      const topics = sections.filter(({ depth }) => depth === 2).map((section) => section.title);
      return `- [**${title}** ${topics.join(" · ")}](${file})`;
    });
  return `# Guides\n\n${items.join("\n")}`;
}

const docs = Object.entries(DOCS).map(([path, text]) => read(path.replace(/.*\//, ""), text));

export const PAGES: Page[] = [
  read("examples", exampleList(), true),
  read("guides", guideList(docs), true),
  ...docs,
  ...examplePages().map(([file, markdown]) => read(file, markdown)),
];

/** Where a link leads, if it stays in the manual. */
export function follow(href: string, from?: Page): Section | undefined {
  const [file = "", anchor] = href.split("#");
  const page = file ? PAGES.find((known) => known.file === file.replace(/.*examples\//, "")) : from;
  return page?.sections.find((section) => section.anchor === anchor) ?? page?.sections[0];
}
