// Keeps the screen on at a table. A page on plain HTTP gets no wake lock, but a playing video does.
//
// Chromium wants the video to be large, so it lies behind the whole page. Apple's browsers want it
// unmuted, which they allow from a tap, and not looping. Elsewhere it stays muted, so it needs no
// tap and does not stop the player's music.

import { state } from "./state.js";

const SECONDS_BEFORE_REWINDING = 10;

const video = /** @type {HTMLVideoElement} */ (document.querySelector("video"));
let loading = false;

export function listen() {
  video.muted = true;
  video.addEventListener("timeupdate", () => {
    if (video.currentTime > SECONDS_BEFORE_REWINDING) video.currentTime = 0;
  });
  document.addEventListener("visibilitychange", follow);
  for (const gesture of ["click", "keydown"]) addEventListener(gesture, unmute, { capture: true });
}

/** After each drawing. */
export function follow() {
  if (document.hidden || state.notice?.final) video.pause();
  else if (!video.src) load();
  else if (video.paused) video.play().catch(() => (video.muted = true));
}

function unmute() {
  video.muted = !navigator.vendor.startsWith("Apple");
  follow();
}

// As a blob, because Safari would ask the host for ranges of the file.
async function load() {
  if (loading || !state.pages.length) return;
  loading = true;
  try {
    video.src = URL.createObjectURL(await (await fetch("/awake.mp4")).blob());
    follow();
  } catch {
    // The next drawing tries again.
    loading = false;
  }
}
