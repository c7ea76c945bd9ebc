// Line icons on a grid of 24. Each stands beside a label, so screen readers skip it.

import { svg } from "./dom.ts";

const PATHS = {
  back: "M18 5v14L8 12zM5 5v14",
  book: "M12 6C10 4.5 7 4 3 4v14c4 0 7 .5 9 2 2-1.5 5-2 9-2V4c-4 0-7 .5-9 2zm0 0v14",
  check: "M4 13l5 5L20 6",
  close: "M6 6l12 12M18 6L6 18",
  code: "M8 7l-5 5 5 5M16 7l5 5-5 5",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  download: "M12 4v11M7 11l5 5 5-5M4 20h16",
  enter: "M20 5v9H5M10 9l-5 5 5 5",
  file: "M6 3h8l5 5v13H6zM13 3v6h6",
  flag: "M5 21V4h13l-3 4.5 3 4.5H5",
  forward: "M6 5v14l10-7zM19 5v14",
  hand: "M5 3l4 17 3-6 7-2zM13 15l5 6",
  hint: "M9 18h6M10 21h4M9 15c0-2-3-3-3-6a6 6 0 0 1 12 0c0 3-3 4-3 6z",
  pause: "M8 5v14M16 5v14",
  previous: "M20 12H4M10 6l-6 6 6 6",
  restart: "M20 12a8 8 0 1 1-2.5-5.8M20 3v5h-5",
  run: "M7 4v16l13-8z",
  share: "M12 15V3M8 7l4-4 4 4M6 11H4v10h16V11h-2",
  stop: "M6 6h12v12H6z",
  theme: "M20 14A8 8 0 0 1 10 4a8.2 8.2 0 1 0 10 10z",
  undo: "M8 4L3 9l5 5M3 9h11a6 6 0 0 1 0 12h-3",
  warning: "M12 3L2 20h20zM12 10v4M12 17v.1",
};

export type IconName = keyof typeof PATHS;

export function icon(name: IconName): SVGSVGElement {
  const attributes = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d: PATHS[name] }));
}
