// Strokes and taps of a mouse, a finger or a pen.

import { type Point, distance } from "./curves.ts";

/** In pixels: how far a tap may slip, and how near a spot counts as at it. */
const SLIP = 9;
const REACH = 26;

/** On a large paper the spots are large too, so the reach is at least this share of it. */
const LEAST_REACH = 0.045;

export interface PenListener {
  /** Gives whether the paper takes a stroke now. */
  begin(): boolean;
  /** The stroke so far, which is empty if it was broken off. */
  trace(stroke: Point[]): void;
  /** `reach` is a share of the paper. */
  stroke(stroke: Point[], reach: number): void;
  tap(place: Point, reach: number): void;
}

/** Only the first pointer draws, so that a resting palm or a second finger does no harm. */
export function listenToPen(paper: SVGSVGElement, listener: PenListener): void {
  let drawing: { pointer: number; points: Point[]; isTap: boolean } | undefined;

  const extend = (events: PointerEvent[]): void => {
    if (!drawing) return;
    const { left, top, width, height } = paper.getBoundingClientRect();
    for (const { clientX, clientY } of events) {
      const point: Point = [(clientX - left) / width, (clientY - top) / height];
      drawing.points.push(point);
      drawing.isTap &&= distance(drawing.points[0] ?? point, point) * width < SLIP;
    }
  };

  paper.addEventListener("pointerdown", (event) => {
    // A pen takes over from the hand that has touched down before it.
    const isFree = !drawing || event.pointerType === "pen";
    if (event.button !== 0 || !isFree || !listener.begin()) return;
    drawing = { pointer: event.pointerId, points: [], isTap: true };
    extend([event]);
    paper.setPointerCapture(event.pointerId);
  });

  paper.addEventListener("pointermove", (event) => {
    if (drawing?.pointer !== event.pointerId) return;
    // Browsers keep the points between two frames only for pages from a secure origin.
    extend([...("getCoalescedEvents" in event ? event.getCoalescedEvents() : []), event]);
    if (!drawing.isTap) listener.trace(drawing.points);
  });

  paper.addEventListener("pointerup", (event) => {
    if (drawing?.pointer !== event.pointerId) return;
    extend([event]);
    const { points, isTap } = drawing;
    drawing = undefined;

    const reach = Math.max(LEAST_REACH, REACH / paper.getBoundingClientRect().width);
    if (isTap && points[0]) listener.tap(points[0], reach);
    else listener.stroke(points, reach);
  });

  paper.addEventListener("pointercancel", (event) => {
    if (drawing?.pointer !== event.pointerId) return;
    drawing = undefined;
    listener.trace([]);
  });

  // A finger that rests on a spot would open the menu, and lose its stroke.
  paper.addEventListener("contextmenu", (event) => {
    if (drawing) event.preventDefault();
  });
}
