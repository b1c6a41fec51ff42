// The terminal on the page, and the font size at which the table fills the window.

const FONTS = '"Kuhhandel Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace';
const LARGEST_FONT = 28;
// The app's layouts, roomiest first, each with the smallest font that it is worth.
const LAYOUTS = [
  { columns: 116, rows: 42, smallestFont: 16 },
  { columns: 116, rows: 34, smallestFont: 13 },
  { columns: 80, rows: 24, smallestFont: 3 },
];
// The host draws no more than this.
const MOST = { columns: 400, rows: 150 };

export const element = document.getElementById("screen");
export const terminal = new xterm.Terminal({
  allowProposedApi: true,
  fontFamily: FONTS,
  scrollback: 0,
});
const fitter = new xterm.FitAddon();

export async function open() {
  // textual-serve's script brings styles for a page of its own.
  document.querySelectorAll("head style").forEach((style) => style.remove());
  // Cells are measured once, so the font must be here first. Without it, another will do.
  await document.fonts.load('16px "Kuhhandel Mono"').catch(() => {});
  terminal.loadAddon(fitter);
  terminal.loadAddon(new xterm.Unicode11Addon());
  terminal.unicode.activeVersion = "11";
  terminal.open(element);
  // It paints blocks and lines itself, edge to edge, and needs no graphics card.
  terminal.loadAddon(new xterm.CanvasAddon());
  terminal.onTitleChange((title) => (document.title = title));
  terminal.onBell(ring);
  fit();
  let settling;
  addEventListener("resize", () => {
    clearTimeout(settling);
    settling = setTimeout(fit, 100);
  });
  // A click on the margin must not take the keyboard away from the game.
  element.addEventListener("click", () => terminal.focus());
}

export function size() {
  return { type: "size", columns: terminal.cols, rows: terminal.rows };
}

export function paint(theme) {
  document.documentElement.dataset.theme = theme;
  const background = getComputedStyle(document.body).backgroundColor;
  if (terminal.options.theme.background !== background) terminal.options.theme = { background };
}

function fit() {
  LAYOUTS.some(tryLayout);
  const { cols, rows } = fitter.proposeDimensions();
  terminal.resize(Math.min(cols, MOST.columns), Math.min(rows, MOST.rows));
}

function tryLayout({ columns, rows, smallestFont }) {
  // Trying a font is slow, so begin just above where it should fit.
  const guess = Math.min(innerWidth / columns / 0.55, innerHeight / rows / 1.2, LARGEST_FONT);
  for (let font = Math.ceil(guess); font >= smallestFont; font--) {
    terminal.options.fontSize = font;
    const room = fitter.proposeDimensions();
    if (room.cols >= columns && room.rows >= rows) return true;
  }
  return false;
}

let speaker;

function ring() {
  speaker ??= new AudioContext();
  speaker.resume();
  const tone = new OscillatorNode(speaker, { frequency: 660 });
  const volume = new GainNode(speaker, { gain: 0.15 });
  volume.gain.setTargetAtTime(0, speaker.currentTime, 0.1);
  tone.connect(volume).connect(speaker.destination);
  tone.start();
  tone.stop(speaker.currentTime + 0.6);
}
