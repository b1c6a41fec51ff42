// The bar at the top of a page: what the page is, and its commands.

import { classes, h } from "../dom.js";
import * as sounds from "../sounds.js";
import { change, state, word } from "../state.js";
import { keyCap, labelled, pressable } from "./buttons.js";
import { openChat } from "./chat.js";
import { icon } from "./icons.js";

/**
 * @typedef {Record<string, import("./icons.js").Icon>} Icons
 * @typedef {import("../dom.js").Child} Child
 */

/**
 * On a phone the commands with an icon stay in the bar, and the others fold away.
 * @param {Child[]} heading @param {Button[]} commands @param {Icons} icons By the command's key.
 * @param {boolean} [withLastGame]
 */
export function bar(heading, commands, icons, withLastGame = false) {
  if (state.television) {
    // Any click allows sound, so the button needs no action.
    const soundOn = h("button.button.sound-on", { type: "button" }, word("sound_on"));
    return h("header.bar", null, h("div.heading", null, heading), !sounds.allowed() && soundOn);
  }
  const shown = labelled(commands);
  const folded = [
    ...shown.filter(({ key }) => !icons[key]).map((each) => command(each)),
    ...(withLastGame && state.lastGame ? [lastGameButton()] : []),
  ];
  const open = state.open === "more";
  const toggle = () => change({ open: open ? null : "more" });
  const more = {
    type: "button",
    press: toggle,
    "aria-label": word("more"),
    "aria-expanded": String(open),
  };
  return h(
    "header.bar",
    null,
    h("div.heading", null, heading),
    h(
      "nav.commands",
      null,
      shown.filter(({ key }) => icons[key]).map((each) => command(each, icons[each.key])),
      folded.length > 0 && h("button.command.more", more, icon("more")),
      open && h("div.beside-menu", { press: toggle }),
      h("div.folded", { class: classes({ open }) }, folded),
    ),
  );
}

/** @param {Button} choice @param {import("./icons.js").Icon} [picture] */
export function command(choice, picture, extraClass = "") {
  // A phone brings up its keyboard only during the tap itself, so the host cannot be asked first.
  const props = picture === "talk" ? { press: openChat, class: "talk" } : { class: extraClass };
  const label = h("span", { class: classes({ "beside-icon": picture }) }, choice.label);
  return pressable(
    "button.command",
    choice,
    props,
    picture && icon(picture),
    label,
    keyCap(choice),
  );
}

function lastGameButton() {
  const press = () => change({ open: "last game" });
  return h("button.command", { type: "button", press }, h("span", null, word("last_game")));
}
