// A player's own money, and the pile that they build from it.

import { classes, h } from "../dom.js";
import { state, word } from "../state.js";
import { command } from "./bar.js";
import { moneyColour, unseen } from "./text.js";

/** @param {MoneyView} view @param {Button | undefined} hide */
export function money(view, hide) {
  const { title, instead, picking } = view;
  const shown = stacksShown(view);
  const inHand = shown.map((stack) => {
    const label = word("add").replace("{value}", String(stack.value));
    const count = isCovered(view) ? null : stack.held - stack.picked;
    return cards(stack, count, picking && { by: 1, label });
  });
  return h(
    "section.money",
    { "aria-labelledby": "money-title" },
    h("h2", { id: "money-title" }, title),
    h("div.hand", null, shown.length > 0 ? inHand : h("p.tone-quiet", null, instead)),
    hide && command(hide, state.hidingMoney ? "hidden" : "seen", "eye"),
  );
}

/** Each card lies under its own stack, so none moves when another is taken. @param {MoneyView} view */
export function pile(view) {
  const stacks = stacksShown(view);
  const count = isCovered(view) ? view.face_down : 0;
  if (!count && !stacks.some((stack) => stack.picked)) {
    return h("div.pile", null, h("p", null, word("pile")));
  }
  if (count) {
    const press = {
      type: /** @type {const} */ ("card"),
      value: view.on_top,
      by: /** @type {const} */ (-1),
    };
    return h(
      "div.pile",
      null,
      h("p", null, word("face_down").replace("{count}", String(count))),
      h("button.button", { type: "button", press }, word("take_back")),
    );
  }
  const laid = stacks.map((stack) =>
    stack.picked
      ? cards(stack, stack.picked, { by: -1, label: word("take_back") })
      : h("span.stack.gap"),
  );
  return h("div.pile.face-up", null, laid);
}

/** @param {MoneyView} view */
function isCovered({ covered }) {
  return covered.length > 0 && !state.peeking;
}

/** @param {MoneyView} view */
function stacksShown({ stacks, covered, picking }) {
  return covered.length > 0 && (picking || state.peeking) ? covered : stacks;
}

/** Without a count, it looks the same whatever is in it.
 * @param {Stack} stack @param {number | null} count @param {{by: 1 | -1, label: string} | false} move */
function cards({ value, under_cursor }, count, move) {
  const props = {
    class: classes(
      count === null ? {} : { spent: !count, several: count > 1, cursor: under_cursor },
    ),
    vars: moneyColour(value),
  };
  const face = [h("span.value", null, value), count !== null && h("span.held", null, ` ×${count}`)];
  if (!move) return h("span.stack", props, face);
  return h(
    "button.stack",
    {
      ...props,
      type: "button",
      press: count !== 0 && { type: "card", value, by: move.by },
      "aria-disabled": count === 0,
    },
    face,
    unseen(`, ${move.label}`),
  );
}
