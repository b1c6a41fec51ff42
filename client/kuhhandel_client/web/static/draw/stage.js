// The stage: the card, its price and the clock.

import { classes, h } from "../dom.js";
import { millisecondsLeft, state } from "../state.js";
import { line, paragraph, picture, plain } from "./text.js";

/** @param {Scene} scene @param {Show} show @param {Clock | null} running */
export function stage(scene, show, running) {
  const { number } = scene;
  const beside = scene.beside.filter((each) => each.length);
  // After one or two lines about a price come two on who has passed, which go underneath.
  const split = beside.length - (number !== null && beside.length > 2 ? 2 : 0);
  return h(
    "section.stage",
    { "aria-label": plain(scene.title) },
    h(
      "div.scene",
      { class: classes({ wordy: number === null }) },
      h(
        "figure.card",
        null,
        h("div.face", null, picture(scene.picture), motions(show)),
        scene.caption.length > 0 && h("figcaption", null, line(scene.caption)),
      ),
      h(
        "div.story",
        null,
        h("h2", null, line(scene.title)),
        h(
          "div.bid",
          null,
          number !== null && h("p.price", null, number),
          h("p.beside", null, words(beside.slice(0, split))),
          split < beside.length && h("p.beside.more", null, words(beside.slice(split))),
        ),
        scene.below.map((each) => paragraph(each, "p.below")),
      ),
    ),
    running && clock(running),
  );
}

/** @param {Line[]} lines */
function words(lines) {
  return lines.flatMap((each) => [...line(each), " "]);
}

/** Each is over the card for its turn, and then gone. @param {Show} show */
function motions(show) {
  const steps = show.motions.map(({ movement, before, after }, turn) =>
    h(
      "div.motion",
      { class: movement, vars: { turn } },
      before !== "" && h("div.before", null, picture(before)),
      h("div.after", null, picture(after)),
    ),
  );
  return h("div.motions", { key: show.number }, steps);
}

/** @param {Clock} view */
function clock({ call, share, urgent, running }) {
  const vars = { share, left: `${state.countdown?.left ?? 0}ms` };
  return h(
    "div.clock",
    { class: classes({ urgent, running }), role: "timer" },
    h("span.call", null, line(call)),
    h("span.track", null, h("span.sand", { key: state.frame, vars })),
    h("span.seconds", null, Math.ceil(millisecondsLeft() / 1000)),
  );
}
