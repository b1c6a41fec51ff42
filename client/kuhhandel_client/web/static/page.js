// The visit: who this browser is, its line to the host, and what to say when there is none.

import * as screen from "./screen.js";

const WORDS = JSON.parse(document.body.dataset.words);
const PASSING = ["lost", "stopped"];
const TICK_MS = 1000;
// Ticks are counted rather than seconds, so that a tab in the background loses no patience.
const SILENT_TICKS = 10;
// A forgotten tab must not walk into tomorrow's game.
const PATIENCE_MS = 15 * 60 * 1000;
// Well inside the largest message that the host takes.
const LONGEST_PASTE = 1000;

const notice = document.getElementById("notice");
const [reason, details, rejoin, rename] = notice.querySelectorAll("[id]");
// Where storage is forbidden, a guest is still the same guest for as long as the page is open.
const memory = {};
let socket = null;
let silence = 0;
let lostAt = null;

function recall(key) {
  try {
    return localStorage.getItem(`kuhhandel.${key}`) ?? memory[key];
  } catch {
    return memory[key];
  }
}

function keep(key, value) {
  memory[key] = value;
  try {
    localStorage.setItem(`kuhhandel.${key}`, value);
  } catch {}
}

// Not a cookie, which would go to every other server on the host's machine as well.
function secret() {
  if (!/^[0-9a-f]{32}$/.test(recall("secret"))) {
    const bytes = crypto.getRandomValues(new Uint8Array(16));
    keep("secret", Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join(""));
  }
  return recall("secret");
}

function settings() {
  try {
    return JSON.parse(recall("settings")) ?? {};
  } catch {
    return {};
  }
}

function language() {
  const wishes = [settings().language, ...navigator.languages.map((tag) => tag.split("-")[0])];
  return wishes.find((wish) => Object.keys(WORDS).includes(wish)) ?? "en";
}

function say(key, { lines = [], final = false } = {}) {
  const words = WORDS[language()];
  document.documentElement.lang = language();
  document.title = "Kuhhandel";
  reason.textContent = lines[0] ?? words[key];
  details.textContent = lines.slice(1).join("\n");
  rejoin.textContent = words.rejoin;
  rejoin.hidden = !final;
  rename.textContent = words.rename;
  rename.hidden = !(key === "left" && settings().name);
  notice.hidden = false;
  screen.element.inert = true;
  if (final) rejoin.focus();
}

function send(message) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

function connect() {
  silence = 0;
  socket = new WebSocket(`ws://${location.host}/play`);
  socket.binaryType = "arraybuffer";
  socket.onopen = () =>
    send({
      secret: secret(),
      size: screen.size(),
      language: language(),
      settings: JSON.stringify(settings()),
    });
  socket.onclose = () => end({ why: "lost" });
  socket.onmessage = ({ data }) => {
    silence = 0;
    if (typeof data === "string") hear(JSON.parse(data));
    else show(new Uint8Array(data));
  };
}

function show(picture) {
  if (!notice.hidden) {
    lostAt = null;
    notice.hidden = true;
    screen.element.inert = false;
    screen.terminal.reset();
    screen.terminal.focus();
  }
  screen.terminal.write(picture);
}

function hear(message) {
  if (message.type === "ending") end(message);
  if (message.type === "download") download(message);
  if (message.type === "keep") {
    keep("settings", JSON.stringify(message.settings));
    screen.paint(message.settings.theme);
  }
}

function download({ name, text }) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/jsonl" }));
  link.download = name;
  link.click();
}

function end({ why, lines }) {
  socket.onopen = socket.onclose = socket.onmessage = null;
  socket.close();
  socket = null;
  if (!PASSING.includes(why)) {
    lostAt = null;
    say(why, { lines, final: true });
  } else if (lostAt === null) {
    lostAt = Date.now();
    say(why);
  }
}

function tick() {
  if (socket) {
    if (++silence > SILENT_TICKS) end({ why: "lost" });
  } else if (lostAt !== null && Date.now() - lostAt > PATIENCE_MS) {
    lostAt = null;
    say("gone", { final: true });
  } else if (lostAt !== null) {
    connect();
  }
}

function join() {
  say("connecting");
  connect();
}

screen.paint(settings().theme);
say("connecting");
screen.open().then(() => {
  screen.terminal.onResize(() => send(screen.size()));
  screen.terminal.onData((text) => send({ type: "keys", text: clip(text) }));
  rejoin.onclick = join;
  rename.onclick = () => {
    keep("settings", JSON.stringify({ ...settings(), name: "" }));
    join();
  };
  // A page kept for the Back button would otherwise keep its process too.
  addEventListener("pagehide", () => socket && end({ why: "lost" }));
  setInterval(tick, TICK_MS);
  join();
});

function clip(text) {
  const characters = Array.from(text);
  if (characters.length <= LONGEST_PASTE) return text;
  // The end of a paste is marked, and without the mark the app would wait for more.
  const mark = "\x1b[201~";
  return characters.slice(0, LONGEST_PASTE).join("") + (text.endsWith(mark) ? mark : "");
}
