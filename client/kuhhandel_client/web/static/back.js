// A phone's Back gesture closes what is open, and only then leaves the page.

import { press } from "./connection.js";
import { change, state } from "./state.js";

const CLOSED_BY_BACK = ["ReviewView", "ChartsView"];

let hasEntry = false;

export function listen() {
  addEventListener("popstate", () => {
    hasEntry = false;
    if (state.open) change({ open: null });
    else if (somethingIsOpen()) press({ type: "key", key: "escape" });
    else history.back();
  });
}

/** After each drawing. */
export function follow() {
  if (!hasEntry && somethingIsOpen()) {
    hasEntry = true;
    history.pushState(null, "");
  }
}

function somethingIsOpen() {
  const { open, notice, pages } = state;
  const closable = pages.length > 1 || pages.some(({ kind }) => CLOSED_BY_BACK.includes(kind));
  return open !== null || (!notice && closable);
}
