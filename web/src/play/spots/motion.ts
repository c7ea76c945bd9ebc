// From one sheet to the next: what is there slides into place, and a new line grows.

import { type Point, between, morph } from "./curves.ts";

/** In milliseconds. A line starts to grow once the rest has nearly settled. */
const SLIDE = 380;
const GROWTH_DELAY = 200;
const GROWTH = 450;

/** Where the spots and lines are at one moment. */
export interface Frame {
  places: Point[];
  lines: Point[][];
}

const eased = (share: number): number => 1 - (1 - Math.min(1, Math.max(0, share))) ** 2;

/** Shows frames, and remembers the last, so that a motion can take over from another. */
export class Motion {
  #shown: Frame = { places: [], lines: [] };
  #goal = this.#shown;
  #request = 0;

  constructor(readonly paint: (frame: Frame) => void) {}

  /** `stroke` is what a hand has drawn for the goal's last line. */
  moveTo(goal: Frame, stroke?: Point[]): void {
    const { places, lines } = this.#shown;
    this.#goal = goal;
    cancelAnimationFrame(this.#request);
    if (places.length === 0 || matchMedia("(prefers-reduced-motion: reduce)").matches) {
      this.finish();
      return;
    }

    const slides = goal.lines.map((line, index) => {
      const old = stroke && index === goal.lines.length - 1 ? stroke : lines[index];
      return old?.length ? morph(old, line) : undefined;
    });
    const duration = slides.includes(undefined) ? GROWTH_DELAY + GROWTH : SLIDE;
    const start = performance.now();

    const step = (): void => {
      const time = performance.now() - start;
      if (time >= duration) {
        this.finish();
        return;
      }

      const slid = eased(time / SLIDE);
      const grown = eased((time - GROWTH_DELAY) / GROWTH);
      this.#show({
        places: goal.places.map((place, index) => between(places[index] ?? place, place, slid)),
        lines: goal.lines.map(
          (line, index) => slides[index]?.(slid) ?? line.slice(0, grown * line.length),
        ),
      });
      this.#request = requestAnimationFrame(step);
    };
    step();
  }

  finish(): void {
    cancelAnimationFrame(this.#request);
    this.#show(this.#goal);
  }

  #show(frame: Frame): void {
    this.#shown = frame;
    this.paint(frame);
  }
}
