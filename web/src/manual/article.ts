// One page of the manual, laid out.

import { html } from "../dom.ts";
import { type Renderers, render } from "../markdown.ts";
import type { BlockRunner } from "./block.ts";
import { link } from "./link.ts";
import { type Page, type Section, follow } from "./pages.ts";

/** A page with fewer sections needs no list of them. */
const FEWEST_LISTED = 4;

export interface ArticleOptions {
  runner: BlockRunner;
  open: (section: Section) => void;
  openInEditor: (title: string, script: string) => void;
}

export class Article {
  readonly element: HTMLElement;
  readonly headings = new Map<Section, HTMLElement>();

  constructor(
    readonly page: Page,
    private readonly options: ArticleOptions,
  ) {
    const content = page.sections.flatMap((it) => render(it.tokens, this.#renderers(it)));
    this.element = html("article", { "aria-label": page.title }, ...content);

    if (page.isIndex) {
      for (const list of this.element.querySelectorAll("ul")) list.className = "cards";
    } else if (page.sections.length > FEWEST_LISTED) {
      this.element.firstElementChild?.after(this.#contents());
    }
  }

  #renderers(section: Section): Renderers {
    const { runner, open, openInEditor } = this.options;
    const { page, depth, title } = section;
    return {
      heading: (_, content) => {
        // The page's own heading is the only one of the first rank.
        const tag = depth === 1 ? "h2" : depth === 2 ? "h3" : "h4";
        const heading = html(tag, { tabindex: -1 }, ...content);
        this.headings.set(section, heading);
        return heading;
      },
      code: ({ lang, text }) => {
        const name = depth === 1 ? title : `${page.title}: ${title}`;
        if (lang === "puz") return runner.block(text, () => openInEditor(name, `${text}\n`));
        return undefined;
      },
      link: ({ href, text }, content) => {
        const target = follow(href, page);
        if (target) return link(() => open(target), ...content);
        // Another site is named, for the reader to go there or not.
        const isOutside = href.includes("://") && text !== href;
        return isOutside ? html("span", {}, ...content, ` (${href})`) : undefined;
      },
    };
  }

  /** The sections, each with the builtins in it. */
  #contents(): HTMLElement {
    const list = html("ul");
    for (const section of this.page.sections) {
      const open = (): void => this.options.open(section);
      if (section.depth === 2) list.append(html("li", {}, link(open, section.title)));
      else if (section.isBuiltin) {
        list.lastElementChild?.append(" ", link(open, html("code", {}, section.anchor)));
      }
    }
    return html("details", {}, html("summary", {}, "On this page"), list);
  }
}
