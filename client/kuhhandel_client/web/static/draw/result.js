// The result: each player's score counted up to the winner, and the game's highlights.

import { classes, h } from "../dom.js";
import { state, word } from "../state.js";
import { button, labelled } from "./buttons.js";
import { chart } from "./charts.js";
import { openChat } from "./chat.js";
import { highlights } from "./highlights.js";
import { icon } from "./icons.js";
import { line, paragraph, picture, seatColour } from "./text.js";

/** @param {ResultView} view */
export function result(view) {
  const talk = { type: "button", press: openChat, "aria-label": word("talk") };
  return h(
    "div.result.page",
    null,
    h(
      "div.scrolling.summary",
      { tabindex: 0 },
      verdict(view),
      scores(view.scores),
      state.television && chart(view.chances),
      highlights(view.highlights, !state.television),
      standings(view.standings),
    ),
    paragraph(view.warning, "p.warning"),
    !state.television &&
      h(
        "div.actions",
        null,
        labelled(view.choices).map((choice) => button(choice)),
        h("button.button.talk", talk, icon("talk")),
      ),
  );
}

/** @param {ResultView} view */
export function verdict(view) {
  const card = h("div.card", { key: view.picture }, picture(view.picture));
  return h("div.verdict", null, card, h("h1", null, line(view.verdict)));
}

/** @param {ScoresView} view */
export function scores({ title, rows }) {
  const entries = rows.map((row) =>
    h(
      "li",
      {
        class: classes({ winner: row.winner }),
        vars: { ...seatColour(row.seat), share: row.share },
      },
      h("bdi.name", null, row.winner && "★ ", row.name),
      h("span.points", null, " ", h("small", null, row.working), row.score, " "),
      h("span.track", null, h("span")),
      h("small.herd", null, line(row.herd[0])),
      row.tonight !== "" && h("small.tonight", null, row.tonight),
    ),
  );
  return h(
    "section.panel.scores",
    null,
    h("h2", null, title),
    h("ol", { vars: { players: rows.length } }, entries),
  );
}

/** Of the people who played. @param {StandingsView | null} view */
function standings(view) {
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
