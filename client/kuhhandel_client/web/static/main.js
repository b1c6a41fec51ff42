// Takes in what the host sends, and starts the page.

import { announce, follow } from "./announcer.js";
import * as awake from "./awake.js";
import * as back from "./back.js";
import * as connection from "./connection.js";
import * as countdown from "./countdown.js";
import * as device from "./device.js";
import { openChat } from "./draw/chat.js";
import { download } from "./draw/last-game.js";
import * as input from "./input.js";
import { draw, measure } from "./screen.js";
import * as sounds from "./sounds.js";
import { change, onChange, state } from "./state.js";
import * as storage from "./storage.js";

const SECONDS_OF_A_TOAST = 5;
const MOST_TOASTS = 3;

/** @type {Record<Signal["name"], () => void>} */
const SIGNALS = {
  clear_toasts: () => change({ toasts: [] }),
  open_chat: openChat,
  // eslint-disable-next-line compat/compat -- An iPhone has the chime and the flash instead.
  ring: () => navigator.vibrate?.(120),
  download,
};

/** @param {ToPage} message */
function hear(message) {
  switch (message.type) {
    case "frame":
      return showFrame(message);
    case "setup":
      return setUp(message);
    case "last_game":
      storage.keepInTab("last-result", message);
      return change({ lastGame: message });
    case "toast":
      return toast(message);
    case "sound":
      return void sounds.play(message.cue);
    case "signal":
      return SIGNALS[message.name]();
    default:
      return countdown.check();
  }
}

/** @param {ScreenUpdate} frame */
function showFrame(frame) {
  const pages = frame.pages.map(({ id, kind, changes }) => {
    const known = state.pages.find((page) => page.id === id);
    return { id, kind, view: { ...known?.view, ...changes } };
  });
  const begun = pages[0]?.kind === "TableView" && state.pages[0]?.kind !== "TableView";
  if (document.title !== frame.title) document.title = frame.title;
  change({
    pages,
    frame: frame.number,
    frameCameAt: performance.now(),
    countdown: frame.countdown,
    canTalk: frame.can_talk,
    notice: pages.length ? null : { why: "connecting", text: "", final: false },
    stalled: false,
    open: begun && state.open !== "chat" ? null : state.open,
  });
  countdown.restart();
  follow(pages[0]);
}

/** @param {Appearance} setup */
function setUp(setup) {
  storage.keep("settings", JSON.stringify(setup.settings));
  storage.keep("hiding-money", String(setup.hiding_money));
  state.words = setup.words;
  state.hidingMoney = setup.hiding_money;
  applySettings();
}

function applySettings() {
  const { theme, animations } = storage.settings();
  const root = document.documentElement;
  root.dataset.theme = String(theme ?? "dark");
  root.classList.toggle("still", animations === false);
  root.classList.toggle("television", state.television);
  const background = getComputedStyle(root).getPropertyValue("--background");
  document.querySelector("meta[name=theme-color]")?.setAttribute("content", background);
}

/** @param {Toast} shown */
function toast(shown) {
  const others = state.toasts.filter(({ text }) => text !== shown.text);
  change({ toasts: [...others, shown].slice(-MOST_TOASTS) });
  announce(shown.text);
  const hide = () => change({ toasts: state.toasts.filter((each) => each !== shown) });
  setTimeout(hide, (shown.seconds ?? SECONDS_OF_A_TOAST) * 1000);
}

function start() {
  document.documentElement.classList.add("started");
  applySettings();
  onChange(() => {
    draw();
    back.follow();
    awake.follow();
  });
  addEventListener("resize", measure);
  for (const part of [awake, back, device, input, sounds]) part.listen();
  connection.start(hear);
}

if (!document.documentElement.classList.contains("too-old")) start();
