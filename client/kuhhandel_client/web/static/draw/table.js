// The table. The board is what everyone sees; the desk is this player's own.

import { cached, classes, h } from "../dom.js";
import * as sounds from "../sounds.js";
import { state } from "../state.js";
import { bar } from "./bar.js";
import { button, labelled, pressable } from "./buttons.js";
import { herds, trades } from "./herds.js";
import { icon } from "./icons.js";
import { log } from "./log.js";
import { moment } from "./moment.js";
import { money, pile } from "./money.js";
import { stage } from "./stage.js";
import { isForThisScreen, line, paragraph, plain } from "./text.js";

/** @type {import("./bar.js").Icons} */
const ICONS = { "!": "hint", t: "talk", m: "menu" };
const HIDE_MONEY = "*";
const LONGEST_TITLE = 22;
const PLACES = [0, 1, 2, 3, 4];

/** @param {TableView} view */
export function table(view) {
  const hide = view.commands.find(({ key }) => key === HIDE_MONEY);
  const asked = labelled(view.choices).length > 0;
  return h(
    "div.table.page",
    {
      class: classes({
        watching: !view.money,
        asked,
        simple: view.simple,
        advised: view.tip,
        awaited: view.awaited,
        watched: view.moment,
      }),
      vars: { players: view.herds.columns.length },
    },
    tableBar(view.headline, view.commands, state.open, state.lastGame, sounds.allowed()),
    h(
      "div.board.measured",
      { tabindex: 0 },
      stage(view.scene, view.show, view.clock),
      view.tip && tip(view.tip),
      herds(view.herds),
      log(view.log),
      view.moment && moment(view.moment),
    ),
    h(
      "div.desk",
      null,
      h(
        "div.status",
        null,
        view.status.filter(isForThisScreen).map((each) => paragraph(each.map(oneOptionToARow))),
      ),
      view.money && money(view.money, hide),
      choices(view),
    ),
  );
}

const tableBar = cached(
  /** @param {Headline} headline @param {Button[]} commands @param {unknown[]} _alsoShown */
  (headline, commands, ..._alsoShown) => {
    const others = commands.filter(({ key }) => key !== HIDE_MONEY);
    const long = plain(headline.table).length > LONGEST_TITLE;
    const heading = [
      h("h1", { class: classes({ long }) }, line(headline.table)),
      h("p", null, line(headline.deck)),
    ];
    return bar(heading, others, ICONS, true);
  },
);

/** @param {Tip} view */
function tip({ title, text, close }) {
  return h(
    "aside.tip",
    null,
    h("p", null, h("strong", null, title), " ", text),
    close && pressable("button.command", close, { "aria-label": close.label }, icon("close")),
  );
}

/** @param {Span} span */
function oneOptionToARow(span) {
  return span.tone === "outlook" ? { ...span, text: span.text.replace(" · ", "\n") } : span;
}

/** A place is the same spot on the screen whatever is offered there. @param {TableView} view */
function choices(view) {
  const offered = labelled(view.choices);
  const placed = PLACES.map((place) => offered.find((each) => each.place === place));
  const others = offered.filter((each) => !placed.includes(each));
  // What goes on is at the right, under the thumb, and what goes back is at the left.
  const row = [
    ...others.filter(({ key }) => key === "escape"),
    ...others.filter(({ key, primary }) => !primary && key !== "escape"),
    ...others.filter(({ primary }) => primary),
  ];
  const picking = view.herds.picked && view.herds.open.length > 1;
  return h(
    "div.choices",
    null,
    view.money?.picking ? pile(view.money) : picking && trades(view.herds),
    offered.length === 0 && log(view.log),
    row.length > 0 &&
      h(
        "div.row",
        null,
        row.map((choice) => button(choice)),
      ),
    placed.some(Boolean) &&
      h(
        "div.places",
        null,
        placed.map((choice, place) => choice && button(choice, `place-${place}`)),
      ),
  );
}
