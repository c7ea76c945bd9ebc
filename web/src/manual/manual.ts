// The examples, the tutorial, the reference and the guides, with one search over all of them.

import { button, html } from "../dom.ts";
import { icon } from "../icons.ts";
import { Article } from "./article.ts";
import { BlockRunner } from "./block.ts";
import "./manual.css";
import { type Page, type Section, follow } from "./pages.ts";
import { resultList, tally } from "./results.ts";
import { search } from "./search.ts";

const PARTS = {
  examples: "Examples",
  "tutorial.md": "Tutorial",
  "reference.md": "Reference",
  guides: "Guides",
};

export interface ManualOptions {
  openInEditor: (title: string, script: string) => void;
  close: () => void;
}

/** Where the reader has been. A query's results cover the article. */
interface Visit {
  article: Article;
  query: string;
  scrollTop: number;
}

export class Manual {
  readonly element = html("div", { class: "manual" });

  readonly #runner = new BlockRunner();
  readonly #articles = new Map<Page, Article>();
  readonly #trail: Visit[] = [];
  #article: Article | undefined;

  readonly #body = html("div", { class: "pane-body" });
  readonly #tally = html("p", { class: "tally muted", role: "status" });
  readonly #back = button(
    { class: "quiet", "aria-label": "Back", title: "Back" },
    () => this.#goBack(),
    icon("previous"),
  );
  readonly #query = html("input", {
    type: "search",
    "aria-label": "Search the manual",
    placeholder: "Search",
    maxlength: 100,
    autocapitalize: "off",
    autocorrect: "off",
    spellcheck: "false",
  });
  readonly #parts = Object.entries(PARTS).map(([file, label]) =>
    button({ class: "quiet", value: file }, () => this.#openFile(file), label),
  );

  constructor(private readonly options: ManualOptions) {
    const closing = { class: "quiet", "aria-label": "Close the manual", title: "Close" };
    const close = button(closing, options.close, icon("close"));
    this.element.append(
      html("div", { class: "pane-head", role: "search" }, this.#back, this.#query, close),
      html("nav", { "aria-label": "Parts of the manual" }, ...this.#parts),
      this.#tally,
      this.#body,
    );

    this.#query.addEventListener("input", () => this.#show());
    this.element.addEventListener("keydown", (event) => this.#walkResults(event));
    this.#openFile("examples");
  }

  /** Ends the block that is running, whose Stop button is about to go out of sight. */
  stop(): void {
    this.#runner.stop();
  }

  #openFile(file: string): void {
    const section = follow(file);
    if (section) this.#open(section);
  }

  #open(section: Section): void {
    if (this.#article) {
      const { scrollTop } = this.#body;
      this.#trail.push({ article: this.#article, query: this.#query.value, scrollTop });
    }
    this.#article = this.#articleOf(section.page);
    this.#query.value = "";
    this.#show();

    const heading = this.#article.headings.get(section);
    heading?.focus({ preventScroll: true });
    if (heading && section.depth > 1) this.#body.scrollTop = heading.offsetTop;
  }

  #goBack(): void {
    const visit = this.#trail.pop();
    if (!visit) return;
    this.#article = visit.article;
    this.#query.value = visit.query;
    this.#show();
    this.#body.scrollTop = visit.scrollTop;
  }

  #articleOf(page: Page): Article {
    const open = (section: Section): void => this.#open(section);
    const options = { runner: this.#runner, open, openInEditor: this.options.openInEditor };
    const article = this.#articles.get(page) ?? new Article(page, options);
    this.#articles.set(page, article);
    return article;
  }

  #show(): void {
    const matches = this.#query.value.trim() ? search(this.#query.value) : undefined;
    const content = matches ? resultList(matches, (it) => this.#open(it)) : this.#article?.element;
    if (content && content !== this.#body.firstChild) {
      this.stop();
      this.#body.replaceChildren(content);
    }
    this.#body.scrollTop = 0;
    this.#tally.textContent = matches ? tally(matches) : "";
    this.#back.ariaDisabled = String(this.#trail.length === 0);

    const file = this.#article?.page.file ?? "";
    const current = file in PARTS ? file : file.endsWith(".puz") ? "examples" : "guides";
    for (const part of this.#parts) part.ariaCurrent = String(!matches && part.value === current);
  }

  /** From the search box, Enter opens the first result, and the arrow keys go through them all. */
  #walkResults(event: KeyboardEvent): void {
    const results = this.#body.querySelectorAll<HTMLElement>(":scope > ul a");
    const stops = [this.#query, ...results];
    const index = stops.findIndex((stop) => stop === event.target);
    if (index < 0 || results.length === 0) return;

    if (event.key === "ArrowDown") stops[index + 1]?.focus();
    else if (event.key === "ArrowUp") stops[index - 1]?.focus();
    else if (event.key === "Escape" && index > 0) this.#query.focus();
    else if (event.key === "Enter" && index === 0) results[0]?.click();
    else return;
    event.preventDefault();
  }
}
