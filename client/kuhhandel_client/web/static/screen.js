// Puts the screen together: the page, the dialog over it, and what floats over both.

import { classes, h, render } from "./dom.js";
import { drawView, isDialog } from "./draw/catalogue.js";
import { chat } from "./draw/chat.js";
import { lastGame } from "./draw/last-game.js";
import { notice, splash } from "./draw/notice.js";
import * as sounds from "./sounds.js";
import { language, noticeText, state, word } from "./state.js";

const root = /** @type {HTMLElement} */ (document.getElementById("screen"));
/** @type {Element | null} */
let front = null;
/** What had the focus before a dialog took it. @type {Element | null} */
let opener = null;
/** @type {Record<string, string> | null} */
let words = null;

export function draw() {
  if (words !== state.words) {
    words = state.words;
    document.documentElement.lang = language();
  }
  const pages = state.notice ? [] : state.pages;
  const page = pages.find(({ kind }) => !isDialog(kind));
  const dialog = pages.find(({ kind }) => isDialog(kind));
  const over = (state.open === "last game" && lastGame()) || (dialog && drawView(dialog));
  const filling = state.notice ? notice(state.notice) : page ? drawView(page) : splash();
  render(root, [
    h("main", { key: page?.kind, inert: Boolean(over) }, filling),
    over,
    h("aside.floating", null, state.open === "chat" && chat(), stallWarning(), toasts()),
    state.television &&
      !sounds.allowed() &&
      h("button.button.sound-on", { type: "button" }, word("sound_on")),
  ]);
  moveFocus();
}

function stallWarning() {
  const stalled = state.stalled && !state.notice;
  return h("div", { role: "alert" }, stalled && h("p.toast.stall", null, noticeText("stalled")));
}

function toasts() {
  return state.toasts.map(({ text, warning }) =>
    h("p.toast", { class: classes({ warning }) }, text),
  );
}

function moveFocus() {
  const dialog = root.querySelector("[role=dialog]");
  if (dialog === front) return;
  if (!front) opener = document.activeElement;
  front = dialog;
  // On a phone a focused field would bring up the keyboard unasked.
  const field = matchMedia("(any-hover: hover)").matches && dialog?.querySelector("input");
  const next = field || dialog?.querySelector(".reading") || dialog || opener;
  if (next instanceof HTMLElement) next.focus({ preventScroll: true });
  if (field) field.select();
}
