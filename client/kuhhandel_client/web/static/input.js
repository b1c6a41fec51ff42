// Taps and keys, each sent with the frame that the player was looking at.

import { press, seen } from "./connection.js";
import * as countdown from "./countdown.js";
import { actionAt } from "./dom.js";
import { openChat } from "./draw/chat.js";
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

/** What was under the finger when it came down: by the time it lifts, the price may have risen.
 * @type {{action: import("./dom.js").Action | null, when: import("./connection.js").Seen} | null} */
let touched = null;
let lifting = 0;
let spot = { x: 0, y: 0 };

export function listen() {
  addEventListener("pointerdown", comeDown);
  addEventListener("pointerup", () => (lifting = setTimeout(lift, CLICK_MS)));
  addEventListener("pointercancel", lift);
  addEventListener("click", click);
  // A clicked button must not take the focus, or the next space would press it instead of bidding.
  addEventListener("mousedown", (event) => actionAt(event.target) && event.preventDefault());
  addEventListener("keydown", keyDown);
  addEventListener("submit", submit);
  addEventListener("input", slide);
}

/** @param {PointerEvent} event */
function comeDown(event) {
  if (event.button) return;
  clearTimeout(lifting);
  const elsewhere = distanceFromSpot(event) > SAME_SPOT_PX;
  spot = { x: event.x, y: event.y };
  touched = { action: actionAt(event.target)?.action ?? null, when: seen(elsewhere) };
  countdown.holdFor(touched.action !== null);
  document.documentElement.classList.remove("using-keys");
}

/** @param {MouseEvent} event */
function distanceFromSpot({ x, y }) {
  return Math.hypot(x - spot.x, y - spot.y);
}

function lift() {
  touched = null;
  countdown.holdFor(false);
}

/** @param {MouseEvent} event */
function click(event) {
  // A screen reader or a key clicks with no finger.
  const { action, when } = touched ?? { action: actionAt(event.target)?.action, when: seen() };
  // A mouse that is dragged off its button takes the press back.
  if (touched && distanceFromSpot(event) > SAME_SPOT_PX) {
    lift();
    return;
  }
  const before = state.open;
  if (typeof action === "function") action();
  else if (action) press(action, when);
  if (before === "more" && state.open === "more") change({ open: null });
  lift();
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
  document.documentElement.classList.add("using-keys");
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
  const text = (field.value = field.value.trim());
  if (field.name !== "say") {
    press({ type: "submit", text });
    return;
  }
  if (text) press({ type: "say", text });
  change({ open: null });
}

/** The review's timeline. @param {Event} event */
function slide({ target }) {
  if (target instanceof HTMLInputElement && target.dataset.stops) {
    press({ type: "go", at: Number(target.dataset.stops.split(" ")[target.valueAsNumber]) });
  }
}
