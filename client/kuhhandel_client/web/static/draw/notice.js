// The page when there is no table to show: on the way to it, or after it.

import { join } from "../connection.js";
import { h } from "../dom.js";
import { noticeText, state, word } from "../state.js";
import * as storage from "../storage.js";
import { keptResult } from "./last-game.js";
import { picture, smallPicture } from "./text.js";

const HERD = ["rooster", "goose", "cat", "dog", "sheep", "goat", "donkey", "pig", "horse"];

export function splash() {
  return h("div.splash", null, logo());
}

/** @param {import("../state.js").Notice} shown */
export function notice({ why, text, final }) {
  const renaming = why === "left" && Boolean(storage.settings().name) && !state.television;
  const buttons = h(
    "div.row",
    null,
    renaming && h("button.button", { type: "button", press: rename }, noticeText("rename")),
    final &&
      h("button.button.primary", { type: "button", press: () => join() }, noticeText("rejoin")),
  );
  const reason = h("p.reason", { role: "status" }, text || noticeText(why));
  const kept = (why !== "connecting" || state.stalled) && keptResult();
  return kept
    ? h(
        "div.after-the-table",
        null,
        h("div.panel.farewell", null, reason, buttons),
        h("h2", null, word("last_game")),
        kept,
      )
    : h("div.splash", null, logo(), reason, buttons);
}

function logo() {
  return h(
    "div.logo",
    null,
    h(
      "div.fan",
      null,
      ["pig", "horse", "cow"].map((name) => h("div.card", null, picture(name))),
    ),
    h("h1", null, noticeText("name")),
    h("div.parade", null, HERD.map(smallPicture)),
  );
}

function rename() {
  storage.keep("settings", JSON.stringify({ ...storage.settings(), name: "" }));
  join();
}
