// Small pages that lie over another.

import { classes, h } from "../dom.js";
import { state, word } from "../state.js";
import { button, menu, pressable } from "./buttons.js";
import { icon } from "./icons.js";
import { line, paragraph, picture, qrCode } from "./text.js";

/** @typedef {import("../dom.js").Child} Child */

const SHORT_MENU = 5;

/**
 * @param {{title: string, kind: string, close: Child, beside?: import("../dom.js").Action}} frame
 * @param {...Child} content
 */
export function dialog({ title, kind, close, beside = { type: "beside" } }, ...content) {
  const props = { role: "dialog", "aria-modal": true, "aria-labelledby": "dialog-title" };
  return h(
    "div.backdrop",
    { press: beside, class: kind },
    h(
      "div.dialog",
      { ...props, tabindex: -1, press: false },
      h("div.top", null, h("h2", { id: "dialog-title" }, title), close),
      content,
    ),
  );
}

/** @param {Button | undefined} back */
function closeButton(back) {
  return back && pressable("button.command", back, { "aria-label": word("close") }, icon("close"));
}

/** @param {MenuDialogView} view */
export function menuDialog(view) {
  const { text, code } = view;
  const words = text !== "" || view.picture !== "";
  const kind = classes({ wide: view.wide, long: view.menu.choices.length > SHORT_MENU });
  return dialog(
    { title: view.menu.title, kind, close: closeButton(view.back) },
    h(
      "div.scrolling",
      null,
      (words || code) &&
        h(
          "div.words",
          { class: classes({ illustrated: view.picture }) },
          view.picture !== "" && picture(view.picture),
          code && qrCode(code),
          h("p", null, text),
        ),
      menu(view.menu),
    ),
  );
}

/** @param {TextPromptView} view */
export function textPrompt(view) {
  const { back } = view;
  const canGoBack = state.pages.length > 1;
  const field = h("input", {
    id: "answer",
    value: view.value,
    maxlength: view.limit,
    placeholder: view.complaint,
    autocomplete: "off",
    autocapitalize: view.title === word("passcode") ? "none" : "words",
    autocorrect: "off",
    spellcheck: "false",
    enterkeyhint: "go",
  });
  const submit = h("button.button.primary", { type: "submit" }, view.submit);
  return dialog(
    { title: view.title, kind: "prompt", close: null },
    h(
      "form",
      null,
      h("label", { for: "answer" }, view.text),
      field,
      h("p.unseen", { role: "alert" }, view.complaint),
      h("div.row", null, canGoBack && button(back), submit),
    ),
    view.languages &&
      h("nav.scrolling.languages", { "aria-label": view.languages.title }, menu(view.languages)),
  );
}

/** @param {ReadingView} view */
export function reading({ title, lines, commands }) {
  const paragraphs = lines.map((spans) => {
    const heading = spans.length === 1 && spans[0]?.tone === "loud";
    return paragraph(spans, heading ? "h3" : "p");
  });
  return longText(title, commands, h("div", null, paragraphs), "");
}

/** @param {WholeLogView} view */
export function wholeLog({ title, lines, commands }) {
  const entries = lines.map((spans) => h("li", null, line(spans)));
  return longText(title, commands, h("ol.entries", null, entries), "from-the-end");
}

/** @param {string} title @param {Button[]} commands @param {Child} text @param {string} kind */
function longText(title, commands, text, kind) {
  const close = closeButton(commands.find(({ key }) => key === "escape"));
  const props = { class: kind, tabindex: 0, role: "region", "aria-labelledby": "dialog-title" };
  return dialog({ title, kind: "wide", close }, h("div.scrolling.reading", props, text));
}
