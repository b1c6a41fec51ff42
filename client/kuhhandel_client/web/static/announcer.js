// Tells a screen reader what has changed, once each and in order.

import { plain } from "./draw/text.js";

const MOST_KEPT = 20;

const region = /** @type {HTMLElement} */ (document.getElementById("announcer"));
/** @type {string[]} */
let standing = [];
let pageId = -1;
let lastEntry = -1;

/** @param {string} text */
export function announce(text) {
  const line = document.createElement("p");
  line.textContent = text;
  region.append(line);
  if (region.childElementCount > MOST_KEPT) region.firstElementChild?.remove();
}

/** @param {import("./state.js").Page | undefined} page The one that fills the screen. */
export function follow(page) {
  if (!page) return;
  const view = /** @type {Partial<TableView & ResultView>} */ (page.view);
  const entries = view.log?.entries ?? [];
  // On a page that has just opened, the log is old news. The review may have jumped.
  const news = page.id === pageId ? entries.filter(({ number }) => number > lastEntry) : [];
  const now = standingNews(view).filter(Boolean);
  const fresh = now.filter((text) => !standing.includes(text));
  new Set([...news.slice(-5).map(({ line }) => plain(line)), ...fresh]).forEach(announce);
  pageId = page.id;
  lastEntry = entries[entries.length - 1]?.number ?? -1;
  standing = now;
}

/** @param {Partial<TableView & ResultView>} view */
function standingNews({ scene, clock, status, choices, tip, verdict }) {
  // The log leaves out bids. A bidder's status names them; everyone else needs the stage's price.
  const watching = scene?.number && clock && !choices?.length;
  const lines = /** @type {Line[] | Line} */ (status ?? []);
  return [
    watching ? `${scene.number} ${scene.beside.slice(0, 2).map(plain).join(" ")}` : "",
    ...lines.map((part) => (Array.isArray(part) ? plain(part) : part.text)),
    clock?.urgent ? plain(clock.call) : "",
    tip?.text ?? "",
    verdict ? plain(verdict) : "",
  ];
}
