// A player's own money, and the pile that they build from it.

import { classes, h } from "../dom.js";
import { state, word } from "../state.js";
import { command } from "./bar.js";
import { moneyColour, unseen } from "./text.js";

/** @param {MoneyView} view @param {Button | undefined} hide */
export function money({ title, stacks, instead, picking }, hide) {
  const inHand = stacks.map((stack) => {
    const label = word("add").replace("{value}", String(stack.value));
    return cards(stack, stack.held - stack.picked, picking && { by: 1, label });
  });
  return h(
    "section.money",
    { "aria-labelledby": "money-title" },
    h("h2", { id: "money-title" }, title),
    h("div.hand", null, inHand, instead !== "" && h("p.tone-quiet", null, instead)),
    hide && command(hide, state.hidingMoney ? "hidden" : "seen"),
  );
}

/** Each card lies under its own stack, so none moves when another is taken. @param {MoneyView} view */
export function pile({ stacks }) {
  const empty = stacks.length > 0 && stacks.every(({ picked }) => !picked);
  const laid = stacks.map((stack) =>
    stack.picked
      ? cards(stack, stack.picked, { by: -1, label: word("take_back") })
      : h("span.stack.gap"),
  );
  return h("div.pile", null, empty ? h("p", null, word("pile")) : laid);
}

/** @param {Stack} stack @param {number} count @param {{by: 1 | -1, label: string} | false} move */
function cards({ value, under_cursor }, count, move) {
  const props = {
    class: classes({ spent: !count, several: count > 1, cursor: under_cursor }),
    vars: moneyColour(value),
  };
  const face = [h("span.value", null, value), h("span.held", null, ` ×${count}`)];
  if (!move) return h("span.stack", props, face);
  return h(
    "button.stack",
    {
      ...props,
      type: "button",
      press: count > 0 && { type: "card", value, by: move.by },
      "aria-disabled": !count,
    },
    face,
    unseen(`, ${move.label}`),
  );
}
