// Small line drawings for the commands, on a grid of 24.

import { h } from "../dom.js";

const EYE = "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zM12 9a3 3 0 100 6 3 3 0 000-6z";
const SPEAKER = "M3 9h4l5-4v14l-5-4H3z";

const PATHS = {
  talk: "M4 5h16v11H11l-5 4v-4H4z",
  menu: "M4 7h16M4 12h16M4 17h16",
  help: "M8.5 9a3.5 3.5 0 115.5 3c-1.4.9-2 1.5-2 3M12 19v.1",
  log: "M6 3h12v18H6zM9 8h6M9 12h6M9 16h3",
  more: "M5 12v.1M12 12v.1M19 12v.1",
  close: "M6 6l12 12M18 6L6 18",
  left: "M15 5l-7 7 7 7",
  right: "M9 5l7 7-7 7",
  settings: "M4 7h16M4 17h16M9 4v6M15 14v6",
  leave: "M10 4H5v16h5M10 12h10M16 8l4 4-4 4",
  seen: EYE,
  hidden: `${EYE}M4 20L20 4`,
  sound: `${SPEAKER}M16 9c1.5 2 1.5 4 0 6M19 6c3 4 3 8 0 12`,
  trophy: "M8 4h8v6a4 4 0 01-8 0zM8 6H4c0 4 2 5 4 5M16 6h4c0 4-2 5-4 5M12 14v5M8 20h8",
};

/** @typedef {keyof typeof PATHS} Icon */

/** @param {Icon} name */
export function icon(name) {
  const props = { viewBox: "0 0 24 24", "aria-hidden": true, class: `icon-${name}` };
  return h("svg.icon", props, h("path", { d: PATHS[name] }));
}
