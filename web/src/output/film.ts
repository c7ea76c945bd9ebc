// A film with its player.

import type { Image } from "../../generated/puz.js";
import { button, html } from "../dom.ts";
import { type IconName, icon } from "../icons.ts";

type Film = Extract<Image, { type: "film" }>;

/** A shape that shows from one tick until before another. */
interface Shape {
  node: Element;
  from: number;
  until: number;
}

/** The core has escaped all text in it. */
function parse(film: Film): Element {
  // The page's policy forbids inline styles, so its style sheet says this instead.
  const source = film.svg.replaceAll(' style="white-space:pre"', "");
  const picture = new DOMParser().parseFromString(source, "image/svg+xml").documentElement;
  picture.classList.add("sheet");
  return document.adoptNode(picture);
}

class Projector {
  readonly #shapes: Shape[];
  #timer: number | undefined;
  tick = 0;

  constructor(
    private readonly film: Film,
    picture: Element,
    private readonly onChange: () => void,
  ) {
    this.#shapes = [...picture.querySelectorAll("[data-ticks]")].map((node) => {
      const [from = 0, until = 0] = node.getAttribute("data-ticks")?.split(" ").map(Number) ?? [];
      return { node, from, until };
    });
  }

  get isPlaying(): boolean {
    return this.#timer !== undefined;
  }

  /** The steps that are complete. */
  get step(): number {
    return this.film.stops.findLastIndex((stop) => stop <= this.tick);
  }

  goTo(step: number): void {
    this.#pause();
    this.#show(this.film.stops[Math.max(0, step)] ?? this.#end);
  }

  toggle(): void {
    if (this.isPlaying) this.#pause();
    else this.#advanceAfter(this.film.rest);
    this.#show(this.isPlaying && this.tick >= this.#end ? 0 : this.tick);
  }

  get #end(): number {
    return this.film.stops.at(-1) ?? 0;
  }

  #pause(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  #advanceAfter(delay: number): void {
    this.#timer = window.setTimeout(() => {
      const { stops, rest, tick } = this.film;
      const next = this.tick + 1;
      if (next >= this.#end) this.#pause();
      else this.#advanceAfter(stops.includes(next) ? rest : tick);
      this.#show(next);
    }, delay);
  }

  #show(tick: number): void {
    this.tick = tick;
    for (const { node, from, until } of this.#shapes) {
      node.classList.toggle("absent", tick < from || until <= tick);
    }
    this.onChange();
  }
}

export function filmPlayer(film: Film, caption: string): HTMLElement {
  const picture = parse(film);
  const last = film.stops.length - 1;
  const control = (label: string, name: IconName, action: () => void): HTMLButtonElement =>
    button({ class: "quiet", "aria-label": label, title: label }, action, icon(name));

  const toggle = control("Start the film", "run", () => projector.toggle());
  const slider = html("input", { type: "range", min: 0, max: last, "aria-label": "Step" });
  const counter = html("span", { class: "counter" });
  const projector = new Projector(film, picture, () => {
    const label = projector.isPlaying ? "Pause the film" : "Start the film";
    if (toggle.title !== label) toggle.replaceChildren(icon(projector.isPlaying ? "pause" : "run"));
    toggle.ariaLabel = toggle.title = label;
    slider.value = String(projector.step);
    counter.textContent = `${projector.step} / ${last}`;
  });
  slider.addEventListener("input", () => projector.goTo(slider.valueAsNumber));
  projector.goTo(film.stops.indexOf(film.poster));

  const controls = html(
    "div",
    { class: "film-controls", role: "group", "aria-label": `Film of ${caption}` },
    control("Step back", "back", () => projector.goTo(projector.step - 1)),
    toggle,
    control("Step forward", "forward", () => projector.goTo(projector.step + 1)),
    slider,
    counter,
  );
  return html("div", { class: "film" }, picture, controls);
}
