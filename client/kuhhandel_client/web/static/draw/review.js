// The review: the table again, with every card face up.

import { h } from "../dom.js";
import { bar } from "./bar.js";
import { button, labelled } from "./buttons.js";
import { herds } from "./herds.js";
import { highlights } from "./highlights.js";
import { log } from "./log.js";
import { stage } from "./stage.js";
import { line, paragraph, seatColour } from "./text.js";

/** @param {ReviewView} view */
export function review(view) {
  const { timeline, opinion } = view;
  const heading = [
    h("h1", null, timeline.turn_label[0]),
    h("p.tone-quiet", null, timeline.deck_label[0]),
  ];
  return h(
    "div.review.page",
    null,
    bar(heading, view.commands, { escape: "close" }),
    h(
      "div.scrolling.replayed",
      { tabindex: 0 },
      h("div.scenery.measured", null, stage(view.scene, view.show, null)),
      opinion &&
        h(
          "section.panel.opinion",
          { "aria-live": "polite" },
          h("h2", null, opinion.title),
          opinion.paragraphs.map((each) => paragraph(each)),
        ),
      log(view.log),
      herds(view.herds),
      hands(view.hands),
      highlights(view.highlights, true),
    ),
    h(
      "div.controls",
      null,
      slider(timeline),
      labelled(view.choices).map((each) => button(each)),
    ),
  );
}

/** @param {TimelineView} view */
function slider({ turn, turns, turn_ends, turn_label, highlights: stops }) {
  const marks = stops.map((stop) => h("span", { vars: { at: stop.turn / Math.max(turns, 1) } }));
  const input = h("input", {
    type: "range",
    max: turn_ends.length - 1,
    value: turn,
    "data-stops": turn_ends.join(" "),
    "aria-label": turn_label[0],
  });
  return h("div.timeline", null, marks, input);
}

/** @param {HandsView} view */
function hands(view) {
  const rows = view.hands.map(({ name, total, cards, change }, seat) =>
    h(
      "tr",
      { vars: seatColour(seat) },
      h("th", { scope: "row" }, h("bdi.name", null, name)),
      h("td.sum", null, total),
      h(
        "td.change",
        { class: change > 0 ? "tone-good" : "tone-alarm" },
        change > 0 && "+",
        change || "",
      ),
      h("td", null, line(cards)),
    ),
  );
  return h(
    "section.panel.hands",
    null,
    h("h2", null, view.title),
    h("table", null, h("tbody", null, rows)),
  );
}
