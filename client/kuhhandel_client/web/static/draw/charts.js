// Everyone's chance of winning, money and score, turn by turn.

import { h } from "../dom.js";
import { word } from "../state.js";
import { bar } from "./bar.js";
import { pressable } from "./buttons.js";
import { highlights } from "./highlights.js";
import { seatColour } from "./text.js";

/** @param {ChartsView} view */
export function charts(view) {
  const legend = view.legend.map((choice, seat) => {
    const props = { vars: seatColour(seat), "aria-pressed": String(seat === view.only) };
    return pressable("button.trade", choice, props, h("bdi.name", null, choice.label));
  });
  return h(
    "div.charts.page",
    null,
    bar([h("h1", null, word("charts"))], view.commands, { escape: "close" }),
    h(
      "div.scrolling.plots",
      { tabindex: 0 },
      view.charts.slice(0, 1).map(chart),
      highlights(view.highlights, true),
      view.charts.slice(1).map(chart),
    ),
    h("div.legend", null, legend),
  );
}

/** @param {Button[]} legend */
export function legendNames(legend) {
  const names = legend.map(({ label }, seat) =>
    h("bdi.name", { vars: seatColour(seat) }, `● ${label}`),
  );
  return h("p.legend", null, names);
}

/** @param {ChartView} view */
export function chart({ title, caption, turns, series, donkeys, marks, heights, along }) {
  const width = Math.max(...turns, 1);
  const top = Math.max(...heights, 1);
  const lines = Object.entries(series).map(([seat, values]) => {
    const points = values.map((value, at) => `${turns[at]},${top - value}`).join(" ");
    return h("polyline", { points, vars: seatColour(Number(seat)) });
  });
  const drawing = h(
    "svg",
    {
      viewBox: `0 0 ${width} ${top}`,
      preserveAspectRatio: "none",
      role: "img",
      "aria-label": title,
    },
    h("path.grid", { d: heights.map((height) => `M0 ${top - height}H${width}`).join("") }),
    h("path.donkeys", { d: donkeys.map((turn) => `M${turn} 0V${top}`).join("") }),
    lines,
  );
  /** @param {string} axis @param {number} most @returns {(value: number) => import("../dom.js").Tag} */
  const tick = (axis, most) => (value) =>
    h("span", { class: axis, vars: { at: value / most }, "aria-hidden": true }, value);
  const numbers = marks.map(({ number, turn, value }) =>
    h("span.mark", { vars: { at: turn / width, up: value / top }, "aria-hidden": true }, number),
  );
  return h(
    "section.panel.chart",
    null,
    h("h2", null, title),
    h(
      "div.plot",
      null,
      drawing,
      heights.map(tick("up", top)),
      along.map(tick("along", width)),
      numbers,
    ),
    caption !== "" && h("p.tone-quiet", null, caption),
  );
}
