// Taps and keys, each sent with the frame that the player was looking at.

import { press, seen } from "./connection.js";
import * as countdown from "./countdown.js";
import { noteKey } from "./device.js";
import { actionAt } from "./dom.js";
import { keepDraft, openChat } from "./draw/chat.js";
import { change, state } from "./state.js";

/** The keys with names that the game uses. All others, such as F5 and Tab, are the browser's.
 * @type {Record<string, string>} */
const NAMED_KEYS = {
  ArrowUp: "up",
  ArrowDown: "down",
  ArrowLeft: "left",
  ArrowRight: "right",
  Enter: "enter",
  Escape: "escape",
  Backspace: "backspace",
  Home: "home",
  End: "end",
};
const SCROLLING = ["ArrowUp", "ArrowDown", "Home", "End", " "];
// Between a finger's lifting and its click.
const CLICK_MS = 350;
// How far apart the two halves of a double tap may be.
const SAME_SPOT_PX = 36;
const DOUBLE_TAP_MS = 500;
// A finger that stays on the eye this long was peeking, and does not mean to show the money.
const PEEK_MS = 300;

/** What was under the finger when it came down: by the time it lifts, the price may have risen.
 * @type {{action: import("./dom.js").Action | null, when: import("./connection.js").Seen} | null} */
let touched = null;
let lifting = 0;
let spot = { x: 0, y: 0 };
/** When a tap last opened or closed something without the host, which so cannot tell a double tap. */
let actedAloneAt = -Infinity;
let pressedAt = -Infinity;
/** @type {{finger: number, since: number} | null} */
let peek = null;

export function listen() {
  addEventListener("pointerdown", comeDown);
  addEventListener("pointerup", (event) => {
    stopPeeking(event);
    lifting = setTimeout(lift, CLICK_MS);
  });
  addEventListener("pointercancel", (event) => {
    stopPeeking(event);
    lift();
  });
  addEventListener("blur", () => stopPeeking());
  addEventListener("contextmenu", (event) => peek && event.preventDefault());
  addEventListener("click", click);
  // A clicked button must not take the focus, or the next space would press it instead of bidding.
  addEventListener("mousedown", (event) => actionAt(event.target) && event.preventDefault());
  addEventListener("keydown", keyDown);
  addEventListener("submit", submit);
  addEventListener("input", type);
}

/** @param {PointerEvent} event */
function comeDown(event) {
  if (event.button) return;
  clearTimeout(lifting);
  touched = aim(event.target, event);
  countdown.holdFor(touched.action !== null);
  if (state.hidingMoney && isIn(event.target, ".eye")) {
    peek = { finger: event.pointerId, since: performance.now() };
    change({ peeking: true });
  }
}

/** @param {EventTarget | null} target @param {{x: number, y: number}} point */
function aim(target, { x, y }) {
  const elsewhere = distanceFromSpot({ x, y }) > SAME_SPOT_PX;
  spot = { x, y };
  const action = isIn(target, "[inert]") ? null : (actionAt(target)?.action ?? null);
  return { action, when: seen(elsewhere) };
}

/** @param {EventTarget | null} target @param {string} selector */
function isIn(target, selector) {
  return target instanceof Element && target.closest(selector) !== null;
}

/** @param {PointerEvent} [event] */
function stopPeeking(event) {
  if (!peek || (event && event.pointerId !== peek.finger)) return;
  if (touched && performance.now() - peek.since > PEEK_MS) touched.action = null;
  peek = null;
  change({ peeking: false });
}

/** @param {{x: number, y: number}} point */
function distanceFromSpot({ x, y }) {
  return Math.hypot(x - spot.x, y - spot.y);
}

function lift() {
  touched = null;
  countdown.holdFor(false);
}

/** @param {MouseEvent} event */
function click(event) {
  const { target } = event;
  if (!(target instanceof Element)) return;
  // A mouse that is dragged off its button takes the press back.
  const dragged = touched && distanceFromSpot(event) > SAME_SPOT_PX;
  // A screen reader or a key clicks with no finger.
  const { action, when } = touched ?? aim(target, target.getBoundingClientRect());
  const alone = typeof action === "function";
  const before = alone ? Math.max(actedAloneAt, pressedAt) : actedAloneAt;
  const doubled = !when.elsewhere && when.time - before < DOUBLE_TAP_MS;
  if (action && !dragged && !doubled) {
    const inMenu = isIn(target, ".folded.open, .taunts");
    if (isIn(target, ".highlights, .dialog .menu")) showScene();
    if (alone) action();
    else press(action, when);
    if (inMenu && state.open !== "last game") change({ open: null });
    if (alone || inMenu) actedAloneAt = when.time;
    else pressedAt = when.time;
  }
  lift();
}

/** A jump in the review leads to a scene, which is at its top. */
function showScene() {
  document.querySelector(".replayed")?.scrollTo(0, 0);
}

/** @param {KeyboardEvent} event */
function keyDown(event) {
  const { key, target } = event;
  // AltGr, which some layouts need for a plain character, shows as Ctrl and Alt on Windows.
  const held = event.ctrlKey || event.altKey || event.metaKey;
  if (event.isComposing || (held && !event.getModifierState("AltGraph"))) return;
  if (key === "Escape" && state.open) {
    change({ open: null });
    return;
  }
  const name = NAMED_KEYS[key] ?? ([...key].length === 1 ? key : null);
  if (!name || state.notice || state.open === "last game" || isTheBrowsers(key, target)) return;
  event.preventDefault();
  if (!(target instanceof HTMLInputElement)) noteKey();
  if (/^\d$/.test(key)) showScene();
  // At once, or the first letters of the message would be taken for keys.
  if (key === "t" && document.querySelector("main:not([inert]) .talk")) openChat();
  else press({ type: "key", key: name });
}

/** @param {string} key @param {EventTarget | null} target */
function isTheBrowsers(key, target) {
  if (target instanceof HTMLInputElement) {
    return target.type === "range" ? key in NAMED_KEYS && key !== "Escape" : key !== "Escape";
  }
  if (target instanceof HTMLButtonElement && (key === "Enter" || key === " ")) return true;
  return SCROLLING.includes(key) && document.querySelector(".reading") !== null;
}

/** @param {SubmitEvent} event */
function submit(event) {
  event.preventDefault();
  const field = event.target instanceof HTMLFormElement && event.target.querySelector("input");
  if (!field) return;
  actedAloneAt = performance.now();
  const text = (field.value = field.value.trim());
  if (field.name !== "say") {
    press({ type: "submit", text });
    return;
  }
  if (text) press({ type: "say", text });
  keepDraft("");
  change({ open: null });
}

/** The chat's field, or the review's timeline. @param {Event} event */
function type({ target }) {
  if (!(target instanceof HTMLInputElement)) return;
  if (target.name === "say") keepDraft(target.value);
  if (target.dataset.stops) {
    press({ type: "go", at: Number(target.dataset.stops.split(" ")[target.valueAsNumber]) });
  }
}
