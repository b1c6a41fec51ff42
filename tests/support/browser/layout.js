// Puts prepared screens on the page, and finds what a page must never do. It is one expression, so
// that any browser's driver can run it, and it keeps to what Chromium 85 knows.
(async () => {
  const { change, state } = await import("/state.js");
  const root = document.documentElement;
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const label = (it) => `${it.className.baseVal ?? it.className} "${it.textContent.slice(0, 40)}"`;
  const ESSENTIAL = ".status p, .money button, .money .stack, .choices button";

  // From now on the page takes whatever the host sends for a beat, and draws none of it.
  Object.defineProperty(MessageEvent.prototype, "data", { get: () => '{"type":"beat"}' });

  // Each is asked for many times, and asking the browser takes most of the time.
  let known = new Map();
  function styleOf(element) {
    if (!known.has(element)) {
      const { overflowX, overflowY, fontSize, clipPath } = getComputedStyle(element);
      known.set(element, { overflowX, overflowY, fontSize, clipPath });
    }
    return known.get(element);
  }

  root.classList.add("still");

  function show(screen) {
    if (root.dataset.theme !== screen.theme) root.dataset.theme = screen.theme;
    // Or the live connection would take the warning away again.
    const stalled = { get: () => screen.state.stalled, set() {}, configurable: true };
    Object.defineProperty(state, "stalled", stalled);
    localStorage["kuhhandel.settings"] = JSON.stringify({ language: screen.language });
    change({ ...screen.state, frameCameAt: performance.now() });
    for (const each of all("main, .board, .desk, .scrolling")) each.scrollTop = 0;
  }

  const meet = (a, b) => ({
    left: Math.max(a.left, b.left),
    right: Math.min(a.right, b.right),
    top: Math.max(a.top, b.top),
    bottom: Math.min(a.bottom, b.bottom),
  });
  const isArea = (box) => box.right - box.left > 1.5 && box.bottom - box.top > 1.5;
  const juts = (box, room, sides) =>
    [...sides].some((side) => {
      const [from, to] = side === "x" ? ["left", "right"] : ["top", "bottom"];
      return box[from] < room[from] - 1.5 || box[to] > room[to] + 1.5;
    });

  /** Every line of text, control and picture in front, with its box. */
  function pieces() {
    const front =
      document.querySelector(".folded.open") ??
      document.querySelector("[role=dialog]") ??
      document.querySelector("main");
    const shown = (it) =>
      !it.closest(".motions, .palm, .fan") &&
      ![it, it.parentElement].some((each) => styleOf(each).clipPath !== "none");
    const found = [];
    for (const part of [front, ...all(".chat, .messages")]) {
      for (const element of all("button, input, .picture, .qr-code", part).filter(shown)) {
        found.push({ element, box: element.getBoundingClientRect() });
      }
      const [texts, range] = [document.createTreeWalker(part, 4), document.createRange()];
      while (texts.nextNode()) {
        const element = texts.currentNode.parentElement;
        if (!texts.currentNode.data.trim() || !shown(element)) continue;
        range.selectNode(texts.currentNode);
        for (const { left, right, top, bottom, height } of range.getClientRects()) {
          // A line's box is taller than its letters.
          const box = { left, right, top: top + height / 4, bottom: bottom - height / 4 };
          if (element.matches(".narrow > *")) {
            box.right = Math.min(right, element.getBoundingClientRect().right);
          }
          // There the space at the end of a line counts towards its width.
          if (element.closest(".reading p")) box.right -= height / 3;
          found.push({ element, box, text: true });
        }
      }
    }
    return found.filter(({ box }) => isArea(box));
  }

  /** Notes what of the piece is in view and what scrolls it. Says why, if it cannot be reached. */
  function follow(piece) {
    let [reach, why] = [piece.box, ""];
    piece.seen = meet(piece.box, { left: 0, top: 0, right: innerWidth, bottom: innerHeight });
    for (let at = piece.element.parentElement; at !== root; at = at.parentElement) {
      const { overflowX, overflowY } = styleOf(at);
      if (overflowX === "visible" || at.matches(".folded:not(.open)")) continue;
      const room = (styleOf(at).box ??= at.getBoundingClientRect());
      piece.seen = meet(piece.seen, room);
      piece.scroller ??= at;
      const fromTheEnd = at.matches(".log, .from-the-end");
      const lost = fromTheEnd ? reach.bottom > room.bottom + 1.5 : reach.top < room.top - 1.5;
      const scrollsDown = overflowY === "auto" && !state.television;
      if (
        ((overflowX !== "auto" || state.television) && juts(reach, room, "x")) ||
        (scrollsDown || fromTheEnd ? lost : juts(reach, room, "y"))
      ) {
        why ||= `cut off by ${label(at).split(" ")[0] || at.tagName}`;
      }
      if (juts(reach, room, "xy")) reach = room;
    }
    return why;
  }

  /** What a reader sees of a name that may have been cut in the middle. */
  function legible(name) {
    const [head, tail] = name.children;
    const range = document.createRange();
    if (head.scrollWidth <= head.clientWidth) return name.textContent;
    const room = head.clientWidth - 0.7 * parseFloat(styleOf(head).fontSize);
    let length = head.textContent.length;
    range.selectNodeContents(head.firstChild);
    while (length > 1 && range.getBoundingClientRect().width > room) {
      range.setEnd(head.firstChild, --length);
    }
    return `${head.textContent.slice(0, length)}…${tail.textContent}`;
  }

  /** With `roomy`, the question, the money and the choices must be in view without scrolling. */
  function faults(roomy) {
    known = new Map();
    const [found, parts] = [new Set(), pieces()];
    for (const piece of parts) {
      const { element, box, text } = piece;
      const fault = (what) => what && found.add(`${what}: ${label(element)}`);
      fault(follow(piece));
      if (text) {
        fault(parseFloat(styleOf(element).fontSize) < 11 && "under 11 px");
        const button = element.closest("button")?.getBoundingClientRect();
        fault(button && juts(box, button, "xy") && "wider than its button");
      } else if (element.matches("button:not([aria-disabled]), input")) {
        // Master's seven values in a row are each as wide as a key of the phone's keyboard.
        const stack = element.parentElement?.childElementCount === 7 ? 33 : 40;
        const narrowest = element.matches(".stack") ? stack : 44;
        fault((element.offsetWidth < narrowest || element.offsetHeight < 44) && "too small to tap");
      }
      fault(roomy && element.closest(ESSENTIAL) && juts(box, piece.seen, "xy") && "out of view");
      // What covers a table covers its heads too.
      if (isArea(piece.seen) && !element.closest("td")) {
        const { left, right, top, bottom } = piece.seen;
        const over = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
        const own = over && (over.contains(element) || element.contains(over));
        fault(over && !own && !over.closest(".palm, .motions") && `covered by ${label(over)}`);
      }
    }
    parts.sort((one, other) => one.box.top - other.box.top);
    for (const [at, one] of parts.entries()) {
      for (const other of parts.slice(at + 1)) {
        if (other.box.top > one.box.bottom) break;
        const together = one.scroller === other.scroller;
        if (!isArea(together ? meet(one.box, other.box) : meet(one.seen, other.seen))) continue;
        if (one.element.contains(other.element) || other.element.contains(one.element)) continue;
        // A card lies at an angle, so the boxes of its parts are too large.
        if (one.element.closest(".card")?.contains(other.element)) continue;
        found.add(`${label(one.element)} overlaps ${label(other.element)}`);
      }
    }
    for (const list of all(".herds, .sides").filter((each) => each.offsetWidth)) {
      const names = all(".narrow", list).map(legible);
      if (new Set(names).size < names.length) found.add(`names alike: ${names}`);
    }
    for (const count of all(".holds-3, .holds-4")) {
      if (getComputedStyle(count).backgroundColor === "rgba(0, 0, 0, 0)") found.add("blank count");
    }
    return [...found];
  }

  window.layout = { show, faults };
})();
