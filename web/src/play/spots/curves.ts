// Polylines on the paper, whose places run from 0 to 1 across and down.

export type Point = [number, number];

/** The paper's side in the units of its SVG. */
export const SIDE = 1000;

export function distance([ax, ay]: Point, [bx, by]: Point): number {
  return Math.hypot(bx - ax, by - ay);
}

/** The point that lies `share` of the way from one to the other. */
export function between([ax, ay]: Point, [bx, by]: Point, share: number): Point {
  return [ax + (bx - ax) * share, ay + (by - ay) * share];
}

/** As SVG writes it. */
export function coordinates(point: Point): string {
  return point.map((part) => (part * SIDE).toFixed(1)).join(" ");
}

export function pathData(curve: Point[]): string {
  return curve.map((point, index) => (index === 0 ? "M" : "L") + coordinates(point)).join("");
}

/** So many points, evenly spaced from end to end. */
export function resampled(curve: Point[], count: number): Point[] {
  let length = 0;
  const stations = curve.map((point, index) => {
    length += distance(curve[index - 1] ?? point, point);
    return { point, way: length };
  });

  const points: Point[] = [];
  for (const [index, to] of stations.entries()) {
    const from = stations[index - 1] ?? to;
    while (points.length < count) {
      const way = length * (points.length / (count - 1));
      if (way > to.way) break;
      points.push(between(from.point, to.point, (way - from.way) / (to.way - from.way || 1)));
    }
  }
  return points;
}

/** The curves between two, by a share from 0 to 1. The first may run in either direction. */
export function morph(from: Point[], to: Point[]): (share: number) => Point[] {
  const ends = resampled(to, to.length);
  const gap = (starts: Point[]): number =>
    ends.reduce((sum, end, index) => sum + distance(starts[index] ?? end, end), 0);

  const forwards = resampled(from, to.length);
  const backwards = [...forwards].reverse();
  const starts = gap(forwards) <= gap(backwards) ? forwards : backwards;
  return (share) => ends.map((end, index) => between(starts[index] ?? end, end, share));
}
