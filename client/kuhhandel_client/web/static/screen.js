// Puts the screen together: the page, the dialog over it, and the messages beside both.

import { hasKeyboard } from "./device.js";
import { classes, h, render } from "./dom.js";
import { drawView, isDialog } from "./draw/catalogue.js";
import { chat } from "./draw/chat.js";
import { lastGame } from "./draw/last-game.js";
import { notice, splash } from "./draw/notice.js";
import { language, noticeText, state } from "./state.js";

// Their buttons are at the top, so messages go below, where they push none of them aside.
const MESSAGES_BELOW = ["LobbyView", "ChartsView"];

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
    document.documentElement.lang = language().replace("_", "-");
  }
  const pages = state.notice ? [] : state.pages;
  const page = pages.find(({ kind }) => !isDialog(kind));
  const dialog = pages.find(({ kind }) => isDialog(kind));
  const over = (state.open === "last game" && lastGame()) || (dialog && drawView(dialog));
  const filling = state.notice ? notice(state.notice) : page ? drawView(page) : splash();
  const below = !over && MESSAGES_BELOW.includes(page?.kind ?? "");
  const covered = over ? { inert: true, "aria-hidden": true } : {};
  render(root, [
    state.open === "chat" && chat(),
    h("aside.messages", { class: classes({ below }) }, stallWarning(), toasts()),
    h("div.window", null, h("main", { key: page?.kind, ...covered }, filling), over),
  ]);
  measure();
  moveFocus();
}

/** Styles size things by these boxes, since older browsers have no container units. */
export function measure() {
  for (const box of /** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll(".measured"))) {
    const { offsetWidth, offsetHeight } = box;
    box.style.setProperty("--width", `${offsetWidth}px`);
    box.style.setProperty("--height", `${offsetHeight}px`);
  }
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
  const field = hasKeyboard() && dialog?.querySelector("input");
  const next = field || dialog?.querySelector(".reading") || dialog || opener;
  if (next instanceof HTMLElement) next.focus({ preventScroll: true });
  if (field) field.select();
}
