// A game's highlights, numbered as on the chart of the chances.

import { h } from "../dom.js";
import { pressable } from "./buttons.js";
import { icon } from "./icons.js";
import { line } from "./text.js";

/** @param {HighlightsView} view @param {boolean} jumping Whether each leads into the review. */
export function highlights({ title, rows }, jumping) {
  const entries = rows.map(({ jump, wordings }) => {
    const words = h(
      "span.label",
      null,
      h("strong", null, jump.label),
      " ",
      line(wordings[0] ?? []),
    );
    const number = h("span.mark", null, jump.key);
    const entry = jumping
      ? pressable("button.entry", jump, {}, number, words, icon("right"))
      : h("div.entry", null, number, words);
    return h("li", null, entry);
  });
  return (
    rows.length > 0 &&
    h("section.panel.highlights", null, h("h2", null, title), h("ul.menu", null, entries))
  );
}
