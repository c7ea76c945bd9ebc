// Builds elements. A string always becomes text, never markup, and is clipped, since laying out
// millions of characters would freeze the page. Text that must be whole is given as a `Text` node.

type Child = Node | string | false | null | undefined;

/** `true` sets an attribute without a value, and `false` or `undefined` leaves it out. */
type Attributes = Record<string, string | number | boolean | undefined>;

const LONGEST_TEXT = 5000;

/** The attributes that are shown or spoken. Others, such as a path's, must be whole. */
const WORDED = new Set(["alt", "aria-label", "placeholder", "title"]);

/** By default for a name, of which a page may have thousands. */
export function shortened(text: string, most = 80): string {
  return text.length > most ? `${text.slice(0, most - 1).trimEnd()}…` : text;
}

/** For text that is set on an element later. */
export function clipped(text: string): string {
  return shortened(text, LONGEST_TEXT);
}

function fill<E extends Element>(element: E, attributes: Attributes, children: Child[]): E {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value !== undefined) {
      const text = value === true ? "" : String(value);
      element.setAttribute(name, WORDED.has(name) ? clipped(text) : text);
    }
  }
  for (const child of children) {
    if (child) element.append(typeof child === "string" ? clipped(child) : child);
  }
  return element;
}

export function html<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return fill(document.createElement(tag), attributes, children);
}

export function svg<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): SVGElementTagNameMap[Tag] {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function button(
  attributes: Attributes,
  action: () => unknown,
  ...children: Child[]
): HTMLButtonElement {
  const element = html("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", () => action());
  return element;
}

/** As in "1 move" and "2,000 moves". */
export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
