// Lines of text, money and pictures: the pieces of every page.

import { h } from "../dom.js";
import { state } from "../state.js";

// The pictures that the page does not carry in itself.
const EXTRAS = new Set(document.body.dataset.extras?.split(" "));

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

/** Quiet advice to a spectator is not for the whole room. @param {Line} spans */
export function isForThisScreen(spans) {
  return !(state.television && spans.some(({ tone }) => tone === "quiet"));
}

/** @param {Line} spans */
export function plain(spans) {
  return spans.map(({ text }) => text).join("");
}

/**
 * A name for a narrow place. It is cut in the middle, and ends in what tells it from the others.
 * @param {string} name @param {string[]} everyone
 */
export function narrowName(name, everyone) {
  const letters = [...name];
  const alike = everyone.filter((other) => other !== name && other.startsWith(letters[0] ?? ""));
  const telling = [0, 1, 2].find((length) => {
    const ending = letters.slice(letters.length - length).join("");
    return !alike.some((other) => other.endsWith(ending));
  });
  const cut = letters.length - (telling ?? 0);
  const ending =
    telling === undefined ? ` ${everyone.indexOf(name) + 1}` : letters.slice(cut).join("");
  return h(
    "bdi.name.narrow",
    null,
    h("span", null, letters.slice(0, cut).join("")),
    h("span", null, ending),
  );
}

/** @param {number | null} seat */
export function seatColour(seat) {
  return {
    seat: seat === null ? "currentcolor" : `var(--seat-${seat})`,
    "seat-rgb": seat === null ? "" : `var(--seat-${seat}-rgb)`,
  };
}

/** @param {number} value */
export function moneyColour(value) {
  return { note: `var(--money-${value})` };
}

/** The words beside a picture always say what it shows. @param {string} name */
export function picture(name) {
  return h(
    "svg.picture",
    { viewBox: "0 0 1 1", "aria-hidden": true },
    EXTRAS.has(name.replace(/-small$/, ""))
      ? h("image", { href: `/pictures/${name}.svg`, x: -1, y: -1, width: 3, height: 3 })
      : h("use", { href: `#${name}` }),
  );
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
  const paper = h("rect", { x: -3, y: -3, width: side, height: side });
  return h("svg.qr-code", props, paper, h("path", { d: runs.join("") }));
}
