// The lobby: who is here, how others can join, and the owner's controls.

import { h } from "../dom.js";
import { state, word } from "../state.js";
import { bar } from "./bar.js";
import { menu, pressable } from "./buttons.js";
import { log } from "./log.js";
import { isForThisScreen, line, paragraph, qrCode, seatColour, smallPicture } from "./text.js";

/** @type {import("./bar.js").Icons} */
const ICONS = { t: "talk", o: "settings", "?": "help" };

/** @param {LobbyView} view */
export function lobby(view) {
  const heading = [smallPicture("cow"), h("h1", null, view.name)];
  const talk = view.log.entries.length > 0 && log(view.log);
  return h(
    "div.lobby.page",
    null,
    bar(heading, view.commands, ICONS, true),
    h(
      "div.scrolling.room",
      { tabindex: 0 },
      h("p.what-next", null, line(view.status)),
      seats(view.seats),
      !state.television &&
        h("section.panel.options", null, h("h2", null, view.menu.title), menu(view.menu)),
      view.notes.length > 0 &&
        h(
          "section.panel.notes",
          null,
          view.notes.map((each) => paragraph(each)),
        ),
      directions(view.directions),
      state.television && talk,
    ),
    !state.television && talk,
  );
}

/** @param {SeatsView} view */
function seats({ title, taken, free, watching, tonight, portraits }) {
  return h(
    "section.panel.seats",
    null,
    h("h2", null, title),
    h(
      "ul",
      null,
      taken.map((player, number) => seat(player, number, tonight[number] ?? "", portraits[number])),
      free.map((label) => h("li", null, h("div.seat.free", null, label))),
    ),
    watching !== "" && h("p.tone-quiet", null, watching),
  );
}

/** @param {Button} player @param {number} number @param {string} tonight @param {string} [portrait] */
function seat(player, number, tonight, portrait) {
  const content = [
    portrait
      ? smallPicture(portrait)
      : h("span.initial", { "aria-hidden": true }, [...player.label][0]),
    h(
      "span.who",
      null,
      h("bdi.name", null, player.label),
      h("small", null, player.detail),
      h("small.tone-loud", null, tonight),
    ),
  ];
  const shown = player.enabled
    ? pressable("button.seat", player, {}, content)
    : h("div.seat", null, content);
  return h("li", { vars: seatColour(number) }, shown);
}

/** @param {Directions} view */
function directions({ title, lines, remarks, code }) {
  return (
    lines.length > 0 &&
    h(
      "section.panel.directions",
      null,
      h("h2", null, title),
      code && h("figure", null, qrCode(code), h("figcaption", null, word("scan"))),
      h(
        "div.ways",
        null,
        [...lines, ...remarks].filter(isForThisScreen).map((each) => paragraph(each)),
      ),
    )
  );
}
