// The latest entries of the log.

import { cached, h } from "../dom.js";
import { line, smallPicture } from "./text.js";

export const log = cached((/** @type {LatestEntries} */ { title, entries }) =>
  h(
    "section.log",
    { "aria-label": title, tabindex: 0 },
    h(
      "ol.entries",
      null,
      entries.map((entry) =>
        h("li", null, entry.portrait !== "" && smallPicture(entry.portrait), line(entry.line)),
      ),
    ),
  ),
);
