// After a game: the standings of the people who played it.

import { h } from "../dom.js";

/** @param {StandingsView | null} view */
export function standings(view) {
  if (!view) return null;
  const entries = view.rows.map(({ rank, name, rating, figures }) =>
    h(
      "li",
      null,
      h("span.rank", null, rank, " "),
      h("bdi", null, name),
      h("strong", null, " ", rating, " "),
      h("small", null, figures),
    ),
  );
  return h("section.panel.standings", null, h("h2", null, view.title), h("ol", null, entries));
}
