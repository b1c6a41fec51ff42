// Lines of text, money and pictures: the pieces of every page.

import { h } from "../dom.js";

/** @param {Line} spans */
export function line(spans) {
  return spans.map(({ text, tone, which }) => {
    if (tone === "money") return h("span.chip", { vars: moneyColour(which ?? 0) }, text);
    if (tone === "name") return h("bdi.name", { vars: seatColour(which) }, text);
    return h("span", { class: `tone-${tone}` }, text);
  });
}

/** Nothing for an empty line. @param {Line} spans @param {string} selector */
export function paragraph(spans, selector = "p") {
  return spans.length > 0 && h(selector, null, line(spans));
}

/** @param {Line} spans */
export function plain(spans) {
  return spans.map(({ text }) => text).join("");
}

/** @param {number | null} seat */
export function seatColour(seat) {
  return { seat: seat === null ? "currentcolor" : `var(--seat-${seat})` };
}

/** @param {number} value */
export function moneyColour(value) {
  return { note: `var(--money-${value})` };
}

/** The words beside a picture always say what it shows. @param {string} name */
export function picture(name) {
  return h("svg.picture", { "aria-hidden": true }, h("use", { href: `#${name}` }));
}

/** @param {string} name */
export function smallPicture(name) {
  return picture(`${name}-small`);
}

/** For screen readers alone. @param {string} text */
export function unseen(text) {
  return h("span.unseen", null, text);
}

/** @param {QrCode} code */
export function qrCode({ rows, link }) {
  const runs = rows.flatMap((row, y) =>
    Array.from(row.matchAll(/#+/g), (run) => `M${run.index} ${y}.5h${run[0].length}`),
  );
  const side = rows.length + 6;
  const props = { viewBox: `-3 -3 ${side} ${side}`, role: "img", "aria-label": link };
  return h("svg.qr-code", props, h("path", { d: runs.join("") }));
}
