// All that is on the screen. The host decides nearly all of it; the rest is what is open.

import * as storage from "./storage.js";

/** @type {Record<string, Record<string, string>>} */
const NOTICES = JSON.parse(document.body.dataset.notices ?? "{}");

/**
 * @typedef {{id: number, kind: string, view: Record<string, unknown>}} Page
 * @typedef {{why: string, text: string, final: boolean}} Notice
 */

export const state = {
  television: /^\/tv\/*$/i.test(location.pathname),
  /** The page that fills the screen, and any dialog in front of it. @type {Page[]} */
  pages: [],
  frame: 0,
  /** As `performance.now()` gives it. */
  frameCameAt: 0,
  /** @type {TimeLeft | null} */
  countdown: null,
  canTalk: false,
  hidingMoney: false,
  /** A finger is holding the eye, to look at hidden money. */
  peeking: false,
  /** The labels of controls, from the host. @type {Record<string, string>} */
  words: {},
  /** Why there is no table to show. @type {Notice | null} */
  notice: { why: "connecting", text: "", final: false },
  stalled: false,
  /** @type {Toast[]} */
  toasts: [],
  /** @type {LastGame | null} */
  lastGame: storage.recallInTab("last-result"),
  /** @type {"chat" | "more" | "last game" | null} */
  open: null,
};

/** @type {() => void} */
let draw = () => {};

/** @param {() => void} listener */
export function onChange(listener) {
  draw = listener;
}

/** @param {Partial<typeof state>} changes */
export function change(changes = {}) {
  Object.assign(state, changes);
  draw();
}

/** As `meant` in i18n.py: that country's catalogue, or else any of that language. */
export function language() {
  const codes = Object.keys(NOTICES).sort();
  const found = [storage.settings().language, ...navigator.languages].map((wish) => {
    const tag = String(wish).replace("-", "_").toLowerCase();
    const akin = codes.filter((code) => code.split("_")[0] === tag.split("_")[0]);
    return akin.find((code) => code.toLowerCase() === tag) ?? akin[0];
  });
  return found.find(Boolean) ?? "en";
}

/** One of the sentences that came with the page. @param {string} key */
export function noticeText(key) {
  return NOTICES[language()]?.[key] ?? "";
}

/** @param {string} key */
export function word(key) {
  return state.words[key] ?? "";
}

/** Of the auction clock or the time limit, as it runs on this page. */
export function millisecondsLeft() {
  const { countdown, frameCameAt } = state;
  const passed = countdown?.running ? performance.now() - frameCameAt : 0;
  return Math.max(0, (countdown?.left ?? 0) - passed);
}
