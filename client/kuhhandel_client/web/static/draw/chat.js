// The line for talking. It is at the top, clear of a phone's keyboard and of the bids.

import { h } from "../dom.js";
import { change, state, word } from "../state.js";
import * as storage from "../storage.js";
import { icon } from "./icons.js";

const LONGEST_MESSAGE = 200;

/** @type {string} */
let draft = storage.recallInTab("draft") ?? "";

/** A half-typed message outlasts the line's closing. @param {string} text */
export function keepDraft(text) {
  draft = text;
  storage.keepInTab("draft", text);
}

export function openChat() {
  if (!state.canTalk) return;
  change({ open: "chat" });
  const field = document.querySelector(".chat input");
  if (!(field instanceof HTMLInputElement)) return;
  field.value = draft;
  field.focus();
}

export function chat() {
  const close = {
    type: "button",
    press: () => change({ open: null }),
    "aria-label": word("close"),
  };
  return h(
    "form.chat",
    null,
    h("input", {
      name: "say",
      maxlength: LONGEST_MESSAGE,
      autocomplete: "off",
      enterkeyhint: "send",
      placeholder: word("message"),
      "aria-label": word("message"),
    }),
    h("button.button.primary", { type: "submit", "aria-label": word("send") }, icon("send")),
    h("button.command", close, icon("close")),
    h("div.taunts", null, word("taunts").split("\n").map(taunt)),
  );
}

/** @param {string} text */
function taunt(text) {
  return h("button.button", { type: "button", press: { type: "say", text } }, text);
}
