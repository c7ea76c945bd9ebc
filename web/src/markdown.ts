// Markdown as DOM nodes. Markup in it stays text, and nothing in it is loaded.

import { Lexer, type MarkedToken, type Token, type Tokens } from "marked";
import { html } from "./dom.ts";

type Content = Node | string;

/** What a caller can make more of. By default a link is just its text. */
export interface Renderers {
  heading?: (token: Tokens.Heading, content: Content[]) => Node;
  code?: (token: Tokens.Code) => Node | undefined;
  link?: (token: Tokens.Link, content: Content[]) => Node | undefined;
}

export function lex(markdown: string): MarkedToken[] {
  return Lexer.lex(markdown) as MarkedToken[];
}

export function render(tokens: Token[], renderers: Renderers = {}): Content[] {
  return (tokens as MarkedToken[]).flatMap((token) => node(token, renderers));
}

/** The words alone. */
export function plainText(tokens: Token[]): string {
  return (tokens as MarkedToken[]).map(words).join("");
}

function words(token: MarkedToken): string {
  switch (token.type) {
    case "list":
      return token.items.map((item) => `${plainText(item.tokens)} `).join("");
    case "table":
      return [token.header, ...token.rows]
        .map((row) => `${row.map((cell) => plainText(cell.tokens)).join(" · ")} `)
        .join("");
    default:
      if ("tokens" in token && token.tokens) return plainText(token.tokens);
      return "text" in token ? token.text : " ";
  }
}

function node(token: MarkedToken, renderers: Renderers): Content | Content[] {
  const inside = ({ tokens = [] }: { tokens?: Token[] }): Content[] => render(tokens, renderers);
  switch (token.type) {
    case "heading":
      return renderers.heading?.(token, inside(token)) ?? html("p", {}, ...inside(token));
    case "paragraph":
      return html("p", {}, ...inside(token));
    case "blockquote":
    case "strong":
    case "em":
    case "del":
      return html(token.type, {}, ...inside(token));
    case "br":
    case "hr":
      return html(token.type);
    case "list": {
      const items = token.items.map((item) => html("li", {}, ...inside(item)));
      return html(token.ordered ? "ol" : "ul", { start: token.start || undefined }, ...items);
    }
    case "table":
      return table(token, inside);
    case "code":
      return renderers.code?.(token) ?? html("pre", {}, token.text);
    case "codespan":
      return html("code", {}, token.text);
    case "link":
      return renderers.link?.(token, inside(token)) ?? inside(token);
    case "text":
      return token.tokens ? inside(token) : token.text;
    default:
      return words(token);
  }
}

function table(token: Tokens.Table, inside: (cell: Tokens.TableCell) => Content[]): HTMLElement {
  const row = (tag: "th" | "td", cells: Tokens.TableCell[]): HTMLElement => {
    const element = (cell: Tokens.TableCell): HTMLElement =>
      html(tag, { class: cell.align ?? undefined }, ...inside(cell));
    return html("tr", {}, ...cells.map(element));
  };
  const head = html("thead", {}, row("th", token.header));
  const body = html("tbody", {}, ...token.rows.map((cells) => row("td", cells)));
  return html("div", { class: "wide-table" }, html("table", {}, head, body));
}
