// The clock runs on the page. The hammer waits until the page says that it has run out here.

import { send } from "./connection.js";
import { change, millisecondsLeft, state } from "./state.js";

// The screen shows the clock a frame late, and a tap takes a moment to arrive.
const SCREEN_LAG_MS = 40;
// A finger that stays down any longer does not keep the table waiting.
const LONGEST_TAP_MS = 500;

let timer = 0;
let reported = false;
let fingerDown = false;
let longPress = 0;

/** After each frame. */
export function restart() {
  reported = false;
  wait();
}

/** Also at each beat, since a tab in the background gets its timers late. */
export function check() {
  const { countdown } = state;
  if (!countdown?.number || reported || millisecondsLeft() || fingerDown) return;
  reported = true;
  send({ type: "time_up", number: countdown.number });
}

/** A finger that came down in time has made its bid in time. @param {boolean} down */
export function holdFor(down) {
  clearTimeout(longPress);
  fingerDown = down && millisecondsLeft() > 0;
  if (fingerDown) longPress = setTimeout(holdFor, LONGEST_TAP_MS, false);
  else wait();
}

function wait() {
  clearTimeout(timer);
  const left = millisecondsLeft();
  if (!left) {
    timer = setTimeout(check, SCREEN_LAG_MS);
  } else if (state.countdown?.running) {
    timer = setTimeout(nextSecond, (left % 1000) + 1);
  }
}

function nextSecond() {
  change();
  wait();
}
