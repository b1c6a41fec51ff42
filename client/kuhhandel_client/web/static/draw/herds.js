// Who owns which animals: a row to each player, and a column to each animal.

import { cached, classes, h } from "../dom.js";
import { word } from "../state.js";
import { narrowName, seatColour, smallPicture, unseen } from "./text.js";

const QUARTET = 4;

export const herds = cached((/** @type {HerdsView} */ view) => {
  const open = view.columns.some(({ money }) => money);
  const counted = view.columns.some(({ cards }) => cards !== null);
  const heads = h(
    "tr",
    null,
    h(
      "th.player",
      { scope: "col" },
      unseen(word("player")),
      h("span.legend", null, view.pedigree_label),
    ),
    view.rows.map(animal),
    h("th.score", { scope: "col" }, view.score_label),
    open && h("th.purse", { scope: "col" }, view.money_label),
    counted && h("th.purse", { scope: "col" }, view.cards_label),
  );
  return h(
    "section.herds",
    {
      class: classes({ "open-money": open || counted }),
      vars: { players: view.columns.length },
      tabindex: 0,
    },
    h(
      "table",
      null,
      h("caption.unseen", null, view.title),
      h("thead", null, heads),
      h(
        "tbody",
        null,
        view.columns.map((each, seat) => player(view, each, seat)),
      ),
    ),
  );
});

/** The trades to choose from, as buttons large enough for a thumb. @param {HerdsView} view */
export function trades(view) {
  const buttons = view.rows.flatMap((row) =>
    view.columns.map((rival, seat) => {
      if (!view.open.some((each) => isCell(each, seat, row))) return null;
      const pressed = String(isCell(view.picked, seat, row));
      return h(
        "button.trade",
        { type: "button", press: pick(seat, row), "aria-pressed": pressed, vars: seatColour(seat) },
        smallPicture(row.animal),
        unseen(`${row.name}, `),
        narrowName(rival.name, names(view)),
      );
    }),
  );
  return h("div.trades", null, buttons);
}

/** @param {HerdsView} view */
function names(view) {
  return view.columns.map(({ name }) => name);
}

/** @param {HerdRow} row */
function animal(row) {
  const marks = classes({ "in-play": row.in_play, complete: row.counts.includes(QUARTET) });
  return h(
    "th.animal",
    { scope: "col", class: marks, title: row.name },
    smallPicture(row.animal),
    unseen(`${row.name} `),
    h("small", null, row.points || "×"),
  );
}

/** @param {HerdsView} view @param {HerdColumn} herd @param {number} seat */
function player(view, herd, seat) {
  const notes = [
    herd.note || (herd.bot && view.bot_label),
    herd.head_start && view.head_start_label,
  ];
  const { money } = herd;
  return h(
    "tr",
    { class: classes({ "on-turn": herd.on_turn, away: herd.away }), vars: seatColour(seat) },
    h(
      "th.player",
      { scope: "row" },
      h(
        "div",
        null,
        herd.portrait !== "" && smallPicture(herd.portrait),
        h(
          "span.who",
          null,
          narrowName(herd.name, names(view)),
          h("small", null, " ", notes.filter(Boolean).join(", ")),
        ),
      ),
      herd.on_turn && unseen(` ${word("on_turn")}`),
    ),
    view.rows.map((row) => cell(view, row, seat)),
    h("td.score", null, herd.score, herd.product !== "" && h("small", null, ` ${herd.product}`)),
    money &&
      h(
        "td.purse",
        null,
        money.reduce((sum, card) => sum + card, 0),
      ),
    herd.cards !== null && h("td.purse", null, herd.cards),
  );
}

/** @param {HerdsView} view @param {HerdRow} row @param {number} seat */
function cell(view, row, seat) {
  const count = row.counts[seat] ?? 0;
  const after = row.after?.[seat] ?? count;
  const open = view.open.some((each) => isCell(each, seat, row));
  const lost = (view.columns[seat]?.eaten === row.animal || !row.points) && count === QUARTET;
  const marks = { "in-play": row.in_play, open, lost, picked: isCell(view.picked, seat, row) };
  return h(
    "td.count",
    // A shortcut for a mouse. A thumb, a key and a screen reader have the buttons of `trades`.
    { class: classes(marks), press: open && pick(seat, row) },
    h(
      "span",
      { class: `holds-${count}`, key: count },
      count === QUARTET
        ? [h("span", { "aria-hidden": true }, lost ? "×" : "★"), unseen("4")]
        : count || unseen("0"),
      after !== count && h("span.after", null, `→${after}`),
      row.pedigree === seat && h("i.pedigree", { role: "img", "aria-label": word("pedigree") }),
    ),
  );
}

/** @param {[number, string] | null} place @param {number} seat @param {HerdRow} row */
function isCell(place, seat, row) {
  return place?.[0] === seat && place[1] === row.animal;
}

/** @param {number} seat @param {HerdRow} row @returns {import("../connection.js").Press} */
function pick(seat, row) {
  return { type: "animal", seat, animal: row.animal };
}
