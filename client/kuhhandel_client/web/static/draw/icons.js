// Small line drawings for the commands, on a grid of 24.

import { h } from "../dom.js";

const EYE = "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zM12 9a3 3 0 100 6 3 3 0 000-6z";

const PATHS = {
  talk: "M4 5h16v11H11l-5 4v-4H4z",
  send: "M4 4l17 8-17 8 3-8zM7 12h6",
  menu: "M4 7h16M4 12h16M4 17h16",
  more: "M5 12h.1M12 12h.1M19 12h.1M5 12.6h.1M12 12.6h.1M19 12.6h.1",
  hint: "M9 17c0-3-3-4-3-8a6 6 0 1112 0c0 4-3 5-3 8zM10 21h4",
  help: "M8.5 9a3.5 3.5 0 115.5 3c-1.4.9-2 1.5-2 3M12 19v.1",
  close: "M6 6l12 12M18 6L6 18",
  left: "M15 5l-7 7 7 7",
  right: "M9 5l7 7-7 7",
  settings: "M4 7h16M4 17h16M9 4v6M15 14v6",
  seen: EYE,
  hidden: `${EYE}M4 20L20 4`,
};

/** @typedef {keyof typeof PATHS} Icon */

/** @param {Icon} name */
export function icon(name) {
  const props = { viewBox: "0 0 24 24", "aria-hidden": true };
  return h("svg.icon", props, h("path", { d: PATHS[name] }));
}
