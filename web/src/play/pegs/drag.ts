// Dragging the top disc of a peg, with a mouse, a finger or a pen.

import { topDisc } from "./stack.ts";

/** The pixels that a pointer may slip in a tap. */
const SLACK = 8;

export interface DragActions {
  tap(peg: number): void;
  lift(peg: number): void;
  /** `to` is missing if the disc was let go far from any peg. `at` is where. */
  drop(from: number, to: number | undefined, at: DOMRect | undefined): void;
}

export function watchPointers(pegs: HTMLElement[], actions: DragActions): void {
  pegs.forEach((peg, from) => {
    let press: PointerEvent | undefined;
    let isDragging = false;
    /** A drag ends in a click, which is no tap. */
    let hasDragged = false;

    peg.addEventListener("pointerdown", (event) => {
      if (!event.isPrimary || event.button !== 0) return;
      press = event;
      hasDragged = false;
      peg.setPointerCapture(event.pointerId);
    });

    peg.addEventListener("pointermove", (event) => {
      if (event.pointerId !== press?.pointerId) return;
      const [across, down] = [event.x - press.x, event.y - press.y];
      if (!isDragging && Math.hypot(across, down) < SLACK) return;
      if (!isDragging) actions.lift(from);
      isDragging = hasDragged = true;

      const disc = topDisc(peg);
      disc?.classList.add("dragged");
      disc?.style.setProperty("translate", `${String(across)}px ${String(down)}px`);
    });

    const release = (event: PointerEvent): void => {
      if (event.pointerId !== press?.pointerId) return;
      press = undefined;
      if (!isDragging) return;
      isDragging = false;
      const to = event.type === "pointerup" ? pegAt(pegs, event) : undefined;
      actions.drop(from, to, topDisc(peg)?.getBoundingClientRect());
    };
    peg.addEventListener("pointerup", release);
    peg.addEventListener("pointercancel", release);

    // A click from the keyboard has no detail.
    peg.addEventListener("click", ({ detail }) => {
      if (!hasDragged || detail === 0) actions.tap(from);
    });
  });
}

/** The nearest peg, if it is near enough. */
function pegAt(pegs: HTMLElement[], { x, y }: PointerEvent): number | undefined {
  const REACH = 80;
  const distances = pegs.map((peg) => {
    const { left, right, top, bottom } = peg.getBoundingClientRect();
    return Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));
  });
  const least = Math.min(...distances);
  return least <= REACH ? distances.indexOf(least) : undefined;
}
