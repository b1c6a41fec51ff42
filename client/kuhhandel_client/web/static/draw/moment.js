// A held moment: what the whole table watches together.

import { classes, h } from "../dom.js";
import {
  line,
  moneyColour,
  narrowName,
  paragraph,
  picture,
  seatColour,
  smallPicture,
} from "./text.js";

const MANY_CARDS = 8;

/** @param {MomentView} view */
export function moment(view) {
  const { sides } = view;
  // The first side is on the left.
  const direction = view.leftwards ? -1 : 1;
  // Before and after the stake crosses, one card shows what a trade is about.
  const copies = ["trade", "tie"].includes(view.kind) ? Math.max(view.copies, 1) : view.copies;
  const cards = Array.from({ length: copies }, () => h("div.card", null, picture(view.picture)));
  return h(
    "section.moment",
    { class: `moment-${view.kind}`, key: view.kind, "aria-labelledby": "moment-title" },
    h("h2", { id: "moment-title" }, view.title),
    h("div.prize.measured", { vars: { crossed: view.crossed * direction } }, cards),
    h(
      "div.sides",
      null,
      sides.map((each) => side(each, view)),
    ),
    h("div.outcome", null, paragraph(view.caption, "p.caption"), paragraph(view.detail)),
  );
}

/** @param {Side} view @param {MomentView} whole */
function side(view, { picture: animal, sides }) {
  const cards = view.cards.map((value) =>
    value === null
      ? h("span.note.face-down", { key: "down" })
      : h("span.note", { key: "up", vars: moneyColour(value) }, value),
  );
  const owned = Array.from({ length: view.animals }, () => smallPicture(animal));
  return h(
    "div.side",
    { class: classes({ winner: view.winner }), vars: seatColour(view.seat) },
    h(
      "p.owner",
      null,
      narrowName(
        view.name,
        sides.map(({ name }) => name),
      ),
      owned,
    ),
    h(
      "div.laid",
      { class: classes({ many: cards.length > MANY_CARDS }) },
      cards,
      view.picture !== "" && h("div.card", { key: view.picture }, picture(view.picture)),
      view.palm > 0 && h("div.palm", { vars: { palm: view.palm } }, picture("palm")),
    ),
    h("p.aside", null, line(view.note)),
    view.total !== null && h("p.total", null, view.total),
  );
}
