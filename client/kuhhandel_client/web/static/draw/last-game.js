// The last game's result and record, which the page keeps when the table moves on or closes.

import { h } from "../dom.js";
import { change, state } from "../state.js";
import { chart, legendNames } from "./charts.js";
import { dialog } from "./dialogs.js";
import { highlights } from "./highlights.js";
import { icon } from "./icons.js";
import { scores, verdict } from "./result.js";

export function download() {
  if (!state.lastGame) return;
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([state.lastGame.record], { type: "application/jsonl" }));
  link.download = state.lastGame.file_name;
  link.click();
}

export function keptResult() {
  if (!state.lastGame) return null;
  const result = /** @type {ResultView} */ (state.lastGame.result);
  const charts = /** @type {ChartsView} */ (state.lastGame.charts);
  return h(
    "div.kept",
    null,
    verdict(result),
    scores(result.scores),
    !state.television &&
      h("button.button", { type: "button", press: download }, state.lastGame.download),
    !state.television && legendNames(charts.legend),
    chart(result.chances),
    highlights(result.highlights, false),
    !state.television && charts.charts.slice(1).map(chart),
  );
}

export function lastGame() {
  const press = () => change({ open: null });
  const title = state.words.last_game ?? "";
  const props = { type: "button", press, "aria-label": state.words.close };
  const close = h("button.command", props, icon("close"));
  const frame = { title, kind: "wide", close, beside: press };
  return dialog(frame, h("div.scrolling", { tabindex: 0 }, keptResult()));
}
