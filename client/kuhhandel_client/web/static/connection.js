// The line to the host: kept up through stalls and locked phones, and losing no press.

import { hasKeyboard } from "./device.js";
import { change, language, noticeText, state } from "./state.js";
import * as storage from "./storage.js";

/**
 * @typedef {Tap | Key | MoveCard | PickAnimal | GoTo | TapBeside | Submit | Talk} AnyPress
 * @typedef {AnyPress extends infer P ? P extends AnyPress
 *   ? Omit<P, "number" | keyof Seen> : never : never} Press
 * @typedef {{frame: number, after: number, time: number, elsewhere: boolean}} Seen
 */

const PASSING = ["lost", "stopped"];
const JOINING = ["connecting", "rejoining"];
const TICK_MS = 100;
// The host beats twice a second.
const STALLED_MS = 1200;
const LOST_MS = 6000;
const UNANSWERED_MS = 10_000;
// A new socket is often quicker than the old one's retries. Each try is given longer.
const FIRST_RETRY_MS = 2500;
const LONGEST_RETRY_MS = 10_000;
const BETWEEN_TRIES_MS = 500;
// A forgotten tab must not walk into tomorrow's game.
const PATIENCE_MS = 15 * 60 * 1000;

/** @type {WebSocket | null} */
let socket = null;
/** @type {(message: ToPage) => void} */
let hear = () => {};
// By `performance.now()`, since a device may set its clock at any time.
let heardAt = 0;
let triedAt = 0;
// By the device's clock, which alone runs on while it sleeps. It counts only once the line is dead.
let heardOn = 0;
let retryMs = FIRST_RETRY_MS;
let returning = false;
const tab = Math.floor(Math.random() * 2 ** 30);
/** @type {Progress | null} */
let progress = null;
let pressCount = 0;
/** Those that the host has not confirmed. @type {AnyPress[]} */
let presses = [];

/** @param {(message: ToPage) => void} listener */
export function start(listener) {
  hear = listener;
  setInterval(tick, TICK_MS);
  document.addEventListener("visibilitychange", wake);
  addEventListener("pageshow", wake);
  addEventListener("online", wake);
  join("connecting");
}

/** @param {"connecting" | "rejoining"} why */
export function join(why = "rejoining") {
  noteLife();
  returning = false;
  presses = [];
  change({ notice: { why, text: noticeText("connecting"), final: false }, pages: [], open: null });
  connect();
}

/** @returns {Seen} */
export function seen(elsewhere = false) {
  const now = performance.now();
  const after = Math.round(now - state.frameCameAt);
  return { frame: state.frame, after, time: Math.round(now), elsewhere };
}

/** @param {Press} what @param {Seen} when */
export function press(what, when = seen()) {
  const numbered = { ...what, ...when, number: ++pressCount };
  presses.push(numbered);
  send(numbered);
}

/** How many presses the host has yet to confirm. */
export function unanswered() {
  return presses.length;
}

/** @param {AnyPress | RanOut | Pulse | Arrival} message */
export function send(message) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

function noteLife() {
  heardAt = performance.now();
  heardOn = Date.now();
}

function connect() {
  hangUp();
  if (Math.max(performance.now() - heardAt, Date.now() - heardOn) > PATIENCE_MS) {
    end("gone");
    return;
  }
  triedAt = performance.now();
  socket = new WebSocket(`ws://${location.host}/play`);
  socket.onopen = arrive;
  socket.onclose = hangUp;
  socket.onmessage = ({ data }) => receive(JSON.parse(data));
}

function arrive() {
  send({
    secret: storage.secret(),
    language: language(),
    settings: JSON.stringify(storage.settings()),
    hiding_money: storage.recall("hiding-money") === "true",
    has_keyboard: hasKeyboard(),
    television: state.television,
    returning,
    tab,
    progress,
  });
  presses.forEach(send);
}

function hangUp() {
  if (!socket) return;
  socket.onopen = socket.onclose = socket.onmessage = null;
  socket.close();
  socket = null;
}

/** @param {ToPage} message */
function receive(message) {
  if (message.type === "notice") {
    end(message.notice, message.text);
    return;
  }
  noteLife();
  retryMs = FIRST_RETRY_MS;
  if (message.type === "beat") send(message);
  if (message.type === "frame") {
    returning = true;
    progress = message.progress ?? progress;
    presses = presses.filter(({ number }) => number > message.taken);
  }
  hear(message);
  if (state.stalled) change({ stalled: false });
}

/** @param {string} why @param {string} text */
function end(why, text = "") {
  hangUp();
  if (why === "lost") return;
  presses = [];
  change({ notice: { why, text, final: !PASSING.includes(why) }, stalled: false, open: null });
}

function tick() {
  if (state.notice?.final) return;
  const silence = performance.now() - heardAt;
  const trying = performance.now() - triedAt;
  if (silence > UNANSWERED_MS && JOINING.includes(state.notice?.why ?? "")) {
    change({ notice: { why: "unanswered", text: "", final: false } });
  }
  if (silence > STALLED_MS !== state.stalled) change({ stalled: silence > STALLED_MS });
  if (silence > LOST_MS && !state.notice && state.lastGame && !state.pages.some(isAGame)) {
    // The result's own buttons need the host. Those of the kept one do not.
    change({ notice: { why: "lost", text: "", final: false }, open: null });
  }
  if (!socket && trying > BETWEEN_TRIES_MS) {
    connect();
  } else if (Math.min(silence, trying) > retryMs) {
    retryMs = Math.min(retryMs * 1.5, LONGEST_RETRY_MS);
    connect();
  }
}

/** @param {import("./state.js").Page} page */
function isAGame({ kind }) {
  return kind === "TableView";
}

// A phone that slept may not be told for a long time that its socket is dead.
function wake() {
  if (document.hidden || state.notice?.final) return;
  if (Math.abs(Date.now() - heardOn) > STALLED_MS) connect();
}
