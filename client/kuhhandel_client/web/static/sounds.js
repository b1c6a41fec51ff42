// The table's sounds. A browser allows none until the page has been tapped.

import { change } from "./state.js";

/** @type {AudioContext | undefined} */
let audio;
/** @type {Map<string, Promise<AudioBuffer>>} */
const loaded = new Map();

export function listen() {
  for (const gesture of ["click", "keydown"]) addEventListener(gesture, allow, { capture: true });
}

export function allowed() {
  return audio !== undefined;
}

/** @param {string} cue */
export async function play(cue) {
  if (audio?.state !== "running") return;
  try {
    const source = new AudioBufferSourceNode(audio, { buffer: await load(audio, cue) });
    source.connect(audio.destination);
    source.start();
  } catch {
    // The connection failed. The game does without this sound, and fetches it again next time.
    loaded.delete(cue);
  }
}

function allow() {
  if (!audio && "AudioContext" in window) {
    // Or an iPhone's silent switch would mute the chime that says whose move it is.
    if ("audioSession" in navigator)
      Object.assign(navigator.audioSession ?? {}, { type: "playback" });
    const made = (audio = new AudioContext());
    for (const cue of document.body.dataset.cues?.split(" ") ?? []) {
      load(made, cue).catch(() => loaded.delete(cue));
    }
    setTimeout(change);
  }
  // A phone suspends it when it locks.
  if (audio?.state !== "running") audio?.resume().catch(() => {});
}

/** @param {AudioContext} context @param {string} cue */
function load(context, cue) {
  const sound =
    loaded.get(cue) ??
    fetch(`/sounds/${cue}.wav`)
      .then((answer) => answer.arrayBuffer())
      .then((bytes) => context.decodeAudioData(bytes));
  loaded.set(cue, sound);
  return sound;
}
