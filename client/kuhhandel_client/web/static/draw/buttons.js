// Choices, as buttons in a row or as a menu.

import { classes, h } from "../dom.js";
import { word } from "../state.js";
import { icon } from "./icons.js";
import { smallPicture } from "./text.js";

/** @typedef {import("../dom.js").Child} Child */

// How a label says that it is the chosen one of several, or is not.
const ONE_OF_SEVERAL = /^([●·]) (.*)/;
const LONGEST_DETAIL_BESIDE = 28;

/**
 * A button that is not enabled keeps the focus, so a screen reader does not lose its place.
 * @param {string} selector @param {Button} choice @param {import("../dom.js").Props} props
 * @param {...(Child | Child[])} content
 */
export function pressable(selector, choice, props, ...content) {
  const { path, enabled } = choice;
  const press = enabled && {
    type: /** @type {const} */ ("tap"),
    path,
    turn: /** @type {const} */ (0),
  };
  return h(selector, { type: "button", "aria-disabled": !enabled, press, ...props }, ...content);
}

/** Shown only where there is a keyboard. @param {Button} choice */
export function keyCap({ key_label }) {
  return key_label !== "" && h("kbd", { "aria-hidden": true }, key_label);
}

/** @param {Button} choice @param {string} [extraClass] */
export function button(choice, extraClass = "") {
  const props = { class: `${classes({ primary: choice.primary })} ${extraClass}`.trim() };
  const drawn = choice.picture !== "" && smallPicture(choice.picture);
  const label = h("span", null, choice.label);
  return pressable("button.button", choice, props, drawn, keyCap(choice), label);
}

/** One with no label is only for its key. @param {Button[]} choices */
export function labelled(choices) {
  return choices.filter(({ label }) => label);
}

/** @param {MenuView} view */
export function menu({ choices, cursor }) {
  const items = choices.map((choice, at) => {
    const row = choice.turns && choice.enabled ? dial(choice) : entry(choice);
    return choice.label !== "" && h("li", { class: classes({ cursor: at === cursor }) }, row);
  });
  return h("ul.menu", null, items);
}

/** @param {Button} choice */
function entry(choice) {
  const [, mark, label = choice.label] = ONE_OF_SEVERAL.exec(choice.label) ?? [];
  const stacked = choice.detail.length > LONGEST_DETAIL_BESIDE;
  return pressable(
    "button.entry",
    choice,
    {
      class: classes({ primary: choice.primary, stacked, noted: choice.note }),
      "aria-pressed": mark && String(mark === "●"),
    },
    keyCap(choice),
    mark && h("span.radio"),
    h("span.label", null, label),
    choice.detail !== "" && h("span.detail", null, choice.detail),
    note(choice),
  );
}

/** @param {Button} choice */
function dial(choice) {
  const back = {
    type: /** @type {const} */ ("tap"),
    path: choice.path,
    turn: /** @type {const} */ (-1),
  };
  return h(
    "div.entry.dial",
    { role: "group", "aria-label": choice.label },
    keyCap(choice),
    h("span.label", { "aria-hidden": true }, choice.label),
    pressable("button", choice, { press: back, "aria-label": word("previous") }, icon("left")),
    pressable(
      "button.value",
      choice,
      { "aria-live": "polite" },
      h("span", null, choice.detail),
      icon("right"),
    ),
    note(choice),
  );
}

/** @param {Button} choice */
function note(choice) {
  return choice.note !== "" && h("small.what", null, choice.note);
}
