// Where a key takes the focus on a board.

import type { BoardLayout } from "../../../generated/puz.js";

const ARROWS: Record<string, { axis: 0 | 1; sign: number } | undefined> = {
  ArrowLeft: { axis: 0, sign: -1 },
  ArrowRight: { axis: 0, sign: 1 },
  ArrowUp: { axis: 1, sign: -1 },
  ArrowDown: { axis: 1, sign: 1 },
};

/** Nothing for a key that is not for moving about. */
export function cellAfterKey(
  key: string,
  from: number,
  elements: HTMLElement[],
  { cells, grid }: BoardLayout,
): number | undefined {
  const legal = [...cells.keys()].filter((index) => cells[index]?.isLegal);
  switch (key) {
    case "Home":
      return 0;
    case "End":
      return cells.length - 1;
    case "PageDown":
      return legal.find((index) => index > from) ?? legal[0] ?? from;
    case "PageUp":
      return legal.filter((index) => index < from).at(-1) ?? legal.at(-1) ?? from;
  }

  const arrow = ARROWS[key];
  const origin = elements[from]?.getBoundingClientRect();
  if (!arrow || !origin) return undefined;

  // A grid goes straight on if it can, over holes and into the next layer. A graph goes through
  // all nodes in their order on that axis, so that none is out of reach.
  const swerving = grid ? 1000 : 0;
  let best = { index: from, distance: Infinity };
  elements.forEach((element, index) => {
    const { x, y } = element.getBoundingClientRect();
    const offset = [x - origin.x, y - origin.y] as const;
    const tieBreak = grid ? 0 : (index - from) / 1e6;
    const ahead = (offset[arrow.axis] + tieBreak) * arrow.sign;
    const distance = ahead + swerving * Math.abs(offset[arrow.axis === 0 ? 1 : 0]);
    if (ahead > (grid ? 1 : 0) && distance < best.distance) best = { index, distance };
  });
  return best.index;
}
